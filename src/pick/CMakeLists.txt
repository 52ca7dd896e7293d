# Every pick and refit runs through the hot files, and every build and rectangle through the warm
# ones. The rest is compiled for size alone.
set(hot bvh/tree_quick_search.cpp bvh/tree_refit.cpp objects/cubes_nearest.cpp objects/mesh_nearest.cpp
        queries/nearest.cpp)
set(warm bvh/morton.cpp bvh/tree_build.cpp bvh/tree_search.cpp objects/instances.cpp)

raypick_library(pick SOURCES ${hot} ${warm}
  bvh/tree_edit.cpp camera/camera.cpp math/circle.cpp math/polygon.cpp math/space.cpp
  objects/cubes.cpp objects/mesh.cpp objects/meshes.cpp picker.cpp queries/batch.cpp
  queries/explain.cpp queries/radius.cpp shapes/cube.cpp shapes/gap.cpp shapes/overlap.cpp)

if(EMSCRIPTEN)
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2)
  set_source_files_properties(${warm} PROPERTIES COMPILE_OPTIONS -Os)
endif()
