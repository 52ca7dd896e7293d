# The functions with which each folder declares its target.

# What all of our C++ is compiled with.
add_library(raypick_options INTERFACE)
target_include_directories(raypick_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(raypick_options INTERFACE -Wall -Wextra -Wshadow)
# Ninja compiles from the build folder. A full path would keep ccache from sharing between checkouts.
target_compile_options(raypick_options INTERFACE -Igenerated)

# GLM is reached through a link: with /usr/include on its path, Emscripten would take the host's libc.
string(SHA1 glm_link_name "${RAYPICK_GLM_DIR}")
set(glm_link_folder "${RAYPICK_CACHE}/precompiled/${glm_link_name}")
if(NOT EXISTS "${glm_link_folder}/glm")
  file(MAKE_DIRECTORY "${glm_link_folder}")
  file(CREATE_LINK "${RAYPICK_GLM_DIR}/glm" "${glm_link_folder}/glm" SYMBOLIC)
endif()
target_include_directories(raypick_options SYSTEM INTERFACE "${glm_link_folder}")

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
  # The tests take far longer to compile than to run.
  target_compile_options(${name}_test PRIVATE -Og)
  # A folder's tests are one target, for `./build.sh test tests/<folder>`.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  if(NOT TARGET tests_${folder})
    add_custom_target(tests_${folder})
  endif()
  add_dependencies(tests_${folder} ${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${folder})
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
endfunction()
