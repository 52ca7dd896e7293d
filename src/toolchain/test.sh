# shellcheck shell=bash
# ./build.sh test and ./build.sh bench

FAILED=()

# step NAME COMMAND...: a failure is reported at the end, and does not hide the later steps.
step() {
  local name=$1
  shift
  say "$name"
  "$@" || FAILED+=("$name")
}

want_native_tools() {
  want c++:g++:gcc cmake:cmake ninja:ninja-build:ninja gmock/gmock.h:libgmock-dev:googletest
  want_glm
}

run_native_tests() {
  cmake --build build/native && ctest --test-dir build/native --output-on-failure --no-tests=error
}

# run_node_tests FILE...: one at a time, since most of them start a browser.
run_node_tests() {
  node --test --test-concurrency=1 --test-reporter=spec "$@"
}

run_tests() {
  local what lint='' native='' files=() found
  [[ $# -gt 0 ]] || set -- lint native "$ROOT/tests"
  for what in "$@"; do
    case $what in
      lint) lint=yes ;;
      native) native=yes ;;
      *)
        found=$(find "$(absolute "$what")" -name node_modules -prune -o -name '*.test.js' -print 2>/dev/null | sort || true)
        [[ -n $found ]] ||
          usage_error "no tests in '$what'. Name lint, native, or a folder or .test.js file under tests/."
        while IFS= read -r what; do files+=("$what"); done <<<"$found"
        ;;
    esac
  done

  if [[ -n $native ]]; then
    want_native_tools
    install_wanted
    setup_glm
    configure_native
    step "native tests" run_native_tests
  fi
  if [[ ${#files[@]} -gt 0 ]]; then
    want chromium:chromium
    build_dist
    npm_install tests
    link_package tests
    step "Node and browser tests" run_node_tests "${files[@]}"
  fi
  if [[ -n $lint ]]; then
    want_linters
    setup_build
    run_linters
  fi
  [[ ${#FAILED[@]} -eq 0 ]] || die "these failed:" "${FAILED[@]}"
  say "All passed"
}

run_bench() {
  want c++:g++:gcc :libembree-dev:embree chromium:chromium
  build_dist
  npm_install tests
  link_package tests
  npm_install tests/bench
  node tests/bench/main.js "$@"
}
