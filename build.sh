#!/usr/bin/env bash
# The project's one entry point. Every command installs what it needs first.
set -euo pipefail

# shellcheck source=src/toolchain/all.sh
source "$(dirname "${BASH_SOURCE[0]}")/src/toolchain/all.sh"

usage() {
  cat <<'TEXT'
Usage:
  ./build.sh                    build the site and the package into dist/
  ./build.sh serve [--port N]   build, then serve dist/ on localhost (port 8080 by default)
  ./build.sh test [WHAT...]     run the linters and every test, or only WHAT: lint, native,
                                or a folder or .test.js file under tests/
  ./build.sh bench [OPTION...]  run the benchmark
  ./build.sh help               show this text

docs/building.md says what gets installed, and which variables change that.
TEXT
}

command=${1-}
[[ $# -eq 0 ]] || shift
# The benchmark has a help text of its own.
[[ $command == bench || ! ${1-} =~ ^(--help|-h)$ ]] || command=help
case $command in
  '') build_dist ;;
  serve) run_serve "$@" ;;
  test) run_tests "$@" ;;
  bench) run_bench "$@" ;;
  help | --help | -h) usage ;;
  *) usage_error "unknown command '$command'. Use serve, test, bench or help, or none to build." ;;
esac
