# Every pick and refit runs through the hot files, and every build and rectangle through the warm
# ones. The rest is compiled for size alone.
set(hot cubes_nearest.cpp mesh_nearest.cpp picker_nearest.cpp tree_quick_search.cpp tree_refit.cpp)
set(warm instances.cpp morton.cpp tree_build.cpp tree_search.cpp)

raypick_library(pick SOURCES ${hot} ${warm}
  camera.cpp circle.cpp cube.cpp cubes.cpp explain.cpp gap.cpp mesh.cpp meshes.cpp overlap.cpp
  picker.cpp picker_many.cpp polygon.cpp space.cpp touch.cpp tree_edit.cpp)

if(EMSCRIPTEN)
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2)
  set_source_files_properties(${warm} PROPERTIES COMPILE_OPTIONS -Os)
endif()
