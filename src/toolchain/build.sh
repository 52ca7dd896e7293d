# shellcheck shell=bash
# Building: the two wasm modules, the JavaScript around them, and the native test programs.

want_build_tools() {
  check_library_variables
  want cmake:cmake ninja:ninja-build:ninja
  want_node
  want_emscripten
  want_glm
}

setup_build() {
  want_build_tools
  install_wanted
  npm_install .
  setup_emscripten
  setup_glm
  setup_sdl
}

# configure DIR COMMAND...: CMake keeps the compiler and paths of its first run, so the folder
# starts afresh when any of them changes, or when that run did not finish.
configure() {
  local dir=$1 key
  shift
  key="$ROOT $(command -v emcc || true) $*"
  [[ $(cat "$dir/.raypick-configured" 2>/dev/null) != "$key" ]] || return 0
  rm -rf "$dir"
  quietly "$@" -S . -B "$dir" -G Ninja || die "CMake could not configure $dir. Its output is above."
  echo "$key" >"$dir/.raypick-configured"
}

configure_wasm() {
  with_emscripten configure build/wasm emcmake cmake "-DRAYPICK_GLM_DIR=$GLM_DIR" "-DRAYPICK_SDL_DIR=$SDL_DIR"
}

configure_native() {
  configure build/native cmake "-DRAYPICK_GLM_DIR=$GLM_DIR"
}

# build_wasm TARGET
build_wasm() {
  configure_wasm
  say "Compiling to WebAssembly"
  with_emscripten cmake --build build/wasm --target "$1" >&2 || die "the C++ did not build."
}

# Changes with any file that dist/ is made from or consists of. The tutorial quotes src/.
dist_fingerprint() {
  { find LICENSE package-lock.json shaders src web build/wasm/modules dist -type f -exec cksum {} + 2>&1 || true; } |
    sort | sha256
}

build_dist() {
  setup_build
  build_wasm all
  if [[ $(cat build/dist.fingerprint 2>/dev/null) != "$(dist_fingerprint)" ]]; then
    say "Bundling"
    run_typescript web/build/site.ts
    dist_fingerprint >build/dist.fingerprint
  fi
  say "dist/ is ready"
}

# dist/raypick.js and dist/picker.wasm alone.
build_library() {
  setup_build
  build_wasm picker
  run_typescript web/build/site.ts library
}
