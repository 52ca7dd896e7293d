# Declares raypick::glm, for this project's build and for its installed package alike. It stays
# undeclared when GLM is nowhere to be found.
set(raypick_no_glm "raypick needs GLM. Install it, declare glm::glm before raypick, or set RAYPICK_GLM_DIR to the folder that holds glm/glm.hpp.")
if(TARGET raypick::glm)
  return()
endif()

if(RAYPICK_GLM_DIR)
  if(EXISTS "${RAYPICK_GLM_DIR}/glm/glm.hpp")
    add_library(raypick::glm INTERFACE IMPORTED)
    target_include_directories(raypick::glm INTERFACE "${RAYPICK_GLM_DIR}")
  else()
    set(raypick_no_glm "RAYPICK_GLM_DIR is '${RAYPICK_GLM_DIR}', which holds no glm/glm.hpp. Point it at the folder above glm/.")
  endif()
  return()
endif()

if(NOT TARGET glm::glm)
  find_package(glm CONFIG QUIET)
endif()
if(TARGET glm::glm)
  add_library(raypick::glm INTERFACE IMPORTED)
  target_link_libraries(raypick::glm INTERFACE glm::glm)
endif()
