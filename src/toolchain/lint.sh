# shellcheck shell=bash
# Formatters, linters and the type checker.

want_linters() {
  want clang-format:clang-format clang-tidy:clang-tidy:llvm shellcheck:shellcheck
}

cpp_files() {
  find src tests -name node_modules -prune -o \( -name '*.cpp' -o -name '*.h' -o -name '*.c' \) -print
}

run_format() {
  want_node
  require clang-format:clang-format
  npm_install .
  cpp_files | xargs clang-format -i
  node_modules/.bin/prettier --log-level warn --cache --write .
}

lint_clang_format() { cpp_files | xargs clang-format --dry-run --Werror; }
lint_prettier() { node_modules/.bin/prettier --log-level warn --cache --check .; }
lint_tsc() { node_modules/.bin/tsc --noEmit; }
lint_eslint() { node_modules/.bin/eslint --max-warnings 0 .; }
lint_shellcheck() { shellcheck --external-sources --check-sourced build.sh .ci/run; }

run_linters() {
  local linter
  for linter in clang_format prettier shellcheck tsc eslint; do
    step "${linter//_/-}" "lint_$linter"
  done
}
