# Precompiled headers, which take most of the time out of compiling a file. They are kept in
# RAYPICK_CACHE: those of target_precompile_headers() hold the path of their build folder, so ccache
# could share no object between two checkouts.

set(library_headers
    algorithm array bit cmath cstddef cstdint cstring limits memory optional span utility vector
    glm/geometric.hpp glm/mat3x3.hpp glm/mat4x3.hpp glm/mat4x4.hpp glm/matrix.hpp glm/vec2.hpp
    glm/vec3.hpp glm/vec4.hpp)

# precompile(<variable> HEADERS <header>... FLAGS <flag>...)
# Sets the variable to the options with which a file, compiled with those flags, uses the result.
function(precompile variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;FLAGS")
  list(TRANSFORM arg_HEADERS REPLACE ".+" "#include <\\0>\n")
  string(JOIN "" text ${arg_HEADERS})
  get_directory_property(options COMPILE_OPTIONS)
  set(compile "${CMAKE_CXX_COMPILER}" -std=c++20 ${options} ${arg_FLAGS} -isystem "${glm_link_folder}")
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND compile -Xclang -fno-pch-timestamp -fpch-instantiate-templates)
  endif()

  # The name changes with the compiler, a flag, or anything in a header.
  file(WRITE "${PROJECT_BINARY_DIR}/precompile.h" "${text}")
  execute_process(COMMAND ${compile} -x c++ -E -P "${PROJECT_BINARY_DIR}/precompile.h"
                  OUTPUT_VARIABLE expanded COMMAND_ERROR_IS_FATAL ANY)
  string(SHA1 name "${CMAKE_CXX_COMPILER_VERSION};${compile};${expanded}")
  set(header "${RAYPICK_CACHE}/precompiled/${name}.h")

  file(LOCK "${header}.lock" GUARD FUNCTION)
  if(NOT EXISTS "${header}.gch")
    file(WRITE "${header}" "${text}")
    execute_process(COMMAND ${compile} -x c++-header -c "${header}" -o "${header}.unfinished.gch"
                    COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME "${header}.unfinished.gch" "${header}.gch")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}.gch")
  set(${variable} -include "${header}" PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
  list(APPEND library_headers emscripten/bind.h)
  precompile(precompiled_for_speed HEADERS ${library_headers} FLAGS -fno-exceptions -fno-rtti -O2)
else()
  precompile(precompiled_for_tests HEADERS ${library_headers} gmock/gmock.h gtest/gtest.h random FLAGS -Og)
endif()
precompile(precompiled HEADERS ${library_headers} FLAGS -fno-exceptions -fno-rtti)

# Gives each C++ file of a folder's targets the header that was compiled with the same flags.
function(raypick_use_precompiled_headers folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  set(files)
  foreach(target IN LISTS targets)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(APPEND files ${sources})
  endforeach()
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  list(REMOVE_DUPLICATES files)

  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}")
    get_source_file_property(options "${file}" DIRECTORY "${folder}" COMPILE_OPTIONS)
    if(folder MATCHES "^tests/")
      set(use ${precompiled_for_tests})
    elseif(options MATCHES "-O[23]")
      set(use ${precompiled_for_speed})
    else()
      set(use ${precompiled})
    endif()
    set_property(SOURCE "${file}" DIRECTORY "${folder}" APPEND PROPERTY COMPILE_OPTIONS ${use})
  endforeach()
endfunction()
