#!/usr/bin/env bash
# link.sh CACHE COMMAND...: links a wasm module, or copies the result of the same link from CACHE.
# ccache keeps only objects, and with link-time optimisation most of the work is in the link.
set -euo pipefail
RAYPICK_CACHE=$1
shift
CALLER_DIR=$PWD
# shellcheck source=src/toolchain/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# What decides the result. A file counts by its content, because its path differs between checkouts.
describe_link() {
  echo "$1 ${EMCC_CFLAGS-} ${EM_BINARYEN_ROOT-}"
  "$1" --version
  for argument in "${@:2}"; do
    local file=${argument#*=}
    if [[ $file != "$script" && -f $file ]]; then
      echo "${argument%"$file"} $(sha256 <"$file")"
    else
      echo "$argument"
    fi
  done
}

link_and_keep() { "$@" && mkdir "$kept" && cp "$script" "${script%.*}.wasm" "$kept"; }

previous=''
for argument in "$@"; do
  [[ $previous != -o ]] || script=$argument
  previous=$argument
done

kept=$CACHE/linked/$(describe_link "$@" | sha256)
once "$kept" link_and_keep "$@"
cp "$kept"/* "$(dirname "$script")"
