# shellcheck shell=bash
# Loads the functions behind build.sh. They keep to bash 3.2, which is what macOS ships.

CALLER_DIR=$PWD
cd -P "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
ROOT=$PWD

source src/toolchain/common.sh
source src/toolchain/system.sh
source src/toolchain/node.sh
source src/toolchain/emscripten.sh
source src/toolchain/libraries.sh
source src/toolchain/build.sh
source src/toolchain/serve.sh
source src/toolchain/lint.sh
source src/toolchain/test.sh
