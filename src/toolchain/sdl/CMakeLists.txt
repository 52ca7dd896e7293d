# SDL's video and event subsystems alone. SDL's own CMake takes minutes to configure under
# Emscripten, and builds audio, joysticks and a 2D renderer that raypick never calls.
set(folders . atomic cpuinfo events file stdlib libm thread thread/generic timer timer/unix video
            video/emscripten video/dummy video/yuv2rgb render loadso/dummy)
list(TRANSFORM folders REPLACE "(.+)" "${RAYPICK_SDL_DIR}/src/\\1/*.c")
file(GLOB sources ${folders})

add_library(raypick_sdl STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(raypick_sdl SYSTEM PUBLIC "${RAYPICK_SDL_DIR}/include")
target_compile_options(raypick_sdl PRIVATE -w "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/config.h\"")
