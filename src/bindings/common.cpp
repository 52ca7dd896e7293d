// The types of web/wasm/common.ts, which every module links.
#include "bindings/wire.h"
#include "pick/camera/camera.h"
#include "pick/hit.h"

namespace raypick {
#include "boundary/common.h"
}  // namespace raypick
