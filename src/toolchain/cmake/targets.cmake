# The functions with which each folder declares its target.

# What all of our C++ is compiled with.
add_library(raypick_options INTERFACE)
target_include_directories(raypick_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(raypick_options INTERFACE -Wall -Wextra -Wshadow)

# GLM is reached through a link: with /usr/include on its path, Emscripten would take the host's libc.
if(NOT RAYPICK_GLM_DIR)
  find_path(RAYPICK_GLM_DIR glm/glm.hpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
endif()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${RAYPICK_GLM_DIR}/glm" "${PROJECT_BINARY_DIR}/include/glm" SYMBOLIC)
target_include_directories(raypick_options SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/include")

# raypick_library(<name> SOURCES <file>... [USES <target>...])
# Declares raypick_<name>.
function(raypick_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(raypick_${name} STATIC ${arg_SOURCES})
  target_link_libraries(raypick_${name} PUBLIC raypick_options ${arg_USES})
  target_compile_options(raypick_${name} PRIVATE -fno-exceptions -fno-rtti)
endfunction()

# raypick_test(<name> SOURCES <file>... USES <target>...)
# Declares the GoogleTest program <name>_test.
function(raypick_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE raypick_options ${arg_USES} GTest::gmock GTest::gtest_main)
  # That check reads type information, which the libraries are built without.
  target_compile_options(${name}_test PRIVATE -fno-sanitize=vptr)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# raypick_embed_shaders(<target>)
# Gives the target "shaders.h", in which shaders/cube.vert is raypick::shaders::kCubeVert.
function(raypick_embed_shaders target)
  file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_shaders.cmake")
  set(header "${PROJECT_BINARY_DIR}/generated/shaders.h")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" "-DSHADERS=${shaders}" "-DHEADER=${header}" -P "${script}"
    DEPENDS ${shaders} "${script}"
    COMMENT "Embedding shaders"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()
