#!/usr/bin/env bash
# Runs one of build.sh's internal functions, for the scripts in package.json.
set -euo pipefail
# shellcheck source=src/toolchain/all.sh
source "$(dirname "${BASH_SOURCE[0]}")/all.sh"
"$@"
