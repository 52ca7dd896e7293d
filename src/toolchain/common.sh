# shellcheck shell=bash
# Messages, paths and the download cache.

absolute() {
  case $1 in
    /*) echo "$1" ;;
    *) echo "$CALLER_DIR/$1" ;;
  esac
}

CACHE=$(absolute "${RAYPICK_CACHE:-$ROOT/.cache}")

# Progress goes to stderr, so that `npm pack --json` and the like keep a clean stdout.
say() { printf '==> %s\n' "$*" >&2; }

# die LINE...: the first line says what is wrong, the others what to do about it.
die() {
  printf 'build.sh: %s\n' "$1" >&2
  shift
  [[ $# -eq 0 ]] || printf '  %s\n' "$@" >&2
  exit 1
}

usage_error() {
  printf 'build.sh: %s\n' "$1" >&2
  exit 2
}

have() { command -v "$1" >/dev/null 2>&1; }

# Prints the SHA-256 of standard input.
sha256() {
  if have sha256sum; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

# once DIR COMMAND...: has COMMAND fill DIR, unless an earlier run saw that through. The marker is
# written last, so whatever an interrupted run left is thrown away and made again.
once() {
  local dir=$1
  shift
  [[ ! -e $dir/.raypick-complete ]] || return 0
  mkdir -p "$(dirname "$dir")"
  {
    # Checkouts may share a cache. The kernel drops this lock when its holder dies.
    if have flock; then flock 9; fi
    [[ ! -e $dir/.raypick-complete ]] || return 0
    rm -rf "$dir"
    "$@" 9>&- || return
    touch "$dir/.raypick-complete"
  } 9>"$dir.lock"
}
