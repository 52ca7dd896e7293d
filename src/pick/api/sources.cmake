# What stands behind <raypick/raypick.h>. The wasm has its checks in TypeScript, and none of this.
set(api_sources checks.cpp cubes.cpp meshes.cpp queries.cpp state.cpp view.cpp)
list(TRANSFORM api_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
