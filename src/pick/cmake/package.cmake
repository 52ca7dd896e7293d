# raypick::pick, as another project builds or installs it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" top_level)
option(RAYPICK_INSTALL "Install raypick along with the project" ${top_level})
if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/raypick-glm.cmake")
if(NOT TARGET raypick::glm)
  message(FATAL_ERROR "${raypick_no_glm}")
endif()

# As in src/toolchain/cmake/targets.cmake, but with none of our own build's options.
function(raypick_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES")
  add_library(raypick_${name} STATIC ${arg_SOURCES})
endfunction()
add_subdirectory(src/pick)
include("${CMAKE_CURRENT_LIST_DIR}/../api/sources.cmake")
target_sources(raypick_pick PRIVATE ${api_sources})

add_library(raypick::pick ALIAS raypick_pick)
# Files of one name, or with the same private names, cannot share a unity build.
set_target_properties(raypick_pick PROPERTIES EXPORT_NAME pick POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
target_compile_features(raypick_pick PUBLIC cxx_std_20)
target_link_libraries(raypick_pick PUBLIC raypick::glm)
# The assertions are for our tests, and some walk the whole tree.
target_compile_definitions(raypick_pick PRIVATE NDEBUG)
target_include_directories(raypick_pick
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/pick/include>"
         "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_include_directories(raypick_pick BEFORE PRIVATE "${PROJECT_SOURCE_DIR}/src")

# Two triangles leave no gap only if both round their shared edge alike, which a fused multiply-add
# and -ffast-math undo. The first flag reaches the user's files too, since the linker may keep their
# copy of one of GLM's inline functions.
if(MSVC)
  target_compile_options(raypick_pick PRIVATE /fp:precise)
else()
  target_compile_options(raypick_pick PRIVATE -fno-fast-math PUBLIC -ffp-contract=off)
endif()
if(EMSCRIPTEN)
  target_compile_options(raypick_pick PRIVATE -msimd128)
endif()

if(RAYPICK_INSTALL)
  set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/raypick")
  set(version_file "${PROJECT_BINARY_DIR}/raypick-config-version.cmake")
  write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
  install(TARGETS raypick_pick EXPORT raypick-targets)
  install(EXPORT raypick-targets NAMESPACE raypick:: DESTINATION "${destination}")
  install(DIRECTORY src/pick/include/ TYPE INCLUDE)
  install(FILES src/pick/cmake/raypick-config.cmake src/pick/cmake/raypick-glm.cmake "${version_file}"
          DESTINATION "${destination}")
  install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/raypick")
endif()
