#!/usr/bin/env bash
# Runs one of build.sh's internal functions, for the scripts in package.json.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/all.sh"
"$@"
