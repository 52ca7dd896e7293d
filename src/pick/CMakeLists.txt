# Every pick and refit runs through the hot files, and every build, edit and region through the warm
# ones. The rest is compiled for size alone.
set(hot bvh/refit.cpp bvh/traverse.cpp objects/cubes.cpp objects/geometry.cpp objects/meshes.cpp objects/transform.cpp
        queries/nearest.cpp)
set(warm bvh/build.cpp bvh/cluster.cpp bvh/edit.cpp bvh/morton.cpp bvh/run.cpp bvh/search.cpp bvh/select.cpp math/polygon.cpp
         objects/cubes_unpack.cpp objects/oriented_boxes.cpp objects/packet.cpp queries/beam.cpp queries/depth_buffer.cpp queries/lasso.cpp queries/screen.cpp queries/visible.cpp shapes/gap.cpp)

raypick_library(pick SOURCES ${hot} ${warm}
  bvh/policy.cpp bvh/validate.cpp camera/camera.cpp math/buffer.cpp math/circle.cpp
  math/space.cpp objects/cubes_edit.cpp objects/geometry_edit.cpp objects/meshes_edit.cpp
  objects/packing.cpp objects/primitives.cpp objects/shape.cpp picker.cpp queries/all.cpp
  queries/along_ray.cpp queries/batch.cpp queries/chosen.cpp queries/drawn.cpp queries/explain.cpp queries/radius.cpp queries/report.cpp
  queries/region.cpp queries/select.cpp queries/shell.cpp shapes/cube.cpp shapes/overlap.cpp)

if(EMSCRIPTEN)
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2)
  set_source_files_properties(${warm} PROPERTIES COMPILE_OPTIONS -Os)
endif()
