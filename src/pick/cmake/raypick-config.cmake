# What find_package(raypick) reads.
include("${CMAKE_CURRENT_LIST_DIR}/raypick-glm.cmake")
if(TARGET raypick::glm)
  include("${CMAKE_CURRENT_LIST_DIR}/raypick-targets.cmake")
else()
  set(raypick_FOUND FALSE)
  set(raypick_NOT_FOUND_MESSAGE "${raypick_no_glm}")
endif()
