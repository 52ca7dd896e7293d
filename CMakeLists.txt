cmake_minimum_required(VERSION 3.20)
file(READ "${CMAKE_CURRENT_SOURCE_DIR}/package.json" manifest)
string(JSON version GET "${manifest}" version)
project(raypick VERSION ${version} LANGUAGES CXX)

set(RAYPICK_GLM_DIR "" CACHE PATH "The folder that holds glm/glm.hpp")
option(RAYPICK_DEVELOP "Build the wasm modules or the native tests, as build.sh does" OFF)

if(NOT RAYPICK_DEVELOP)
  include(src/pick/cmake/package.cmake)
  return()
endif()

# Under Emscripten the rest builds the wasm modules. Natively it builds the parts that need no
# browser, with their tests, under sanitizers.
enable_language(C)
set(RAYPICK_SDL_DIR "" CACHE PATH "An SDL 2.32 source tree, for the wasm build")
set(RAYPICK_CACHE "${PROJECT_BINARY_DIR}" CACHE PATH "Where precompiled headers are kept")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and every build must give the same answers.
add_compile_options(-ffp-contract=off)

if(EMSCRIPTEN)
  add_compile_options(-Oz -flto -msimd128 -DNDEBUG -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  # The size budgets depend on it.
  file(WRITE "${PROJECT_BINARY_DIR}/emscripten-version" "${EMSCRIPTEN_VERSION}")
  set(folders src/platform/sdl src/pick src/lesson src/doctor src/scene src/render src/platform src/app src/bindings)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  # The vptr check reads type information, which the libraries are built without.
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS ${sanitizers} -fno-sanitize=vptr)
  add_link_options(${sanitizers})
  find_package(GTest CONFIG REQUIRED)
  include(GoogleTest)
  enable_testing()
  set(folders src/pick src/lesson src/doctor src/scene src/app tests/pick tests/lesson tests/doctor tests/scene tests/app tests/cpp)
endif()

include(src/toolchain/cmake/targets.cmake)
include(src/toolchain/cmake/precompile.cmake)

foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
  raypick_use_precompiled_headers(${folder})
endforeach()
