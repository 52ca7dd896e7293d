# Every pick, build and refit runs through these. The rest is compiled for size.
set(hot cubes_nearest.cpp instances.cpp mesh_nearest.cpp morton.cpp picker_nearest.cpp
        tree_build.cpp tree_quick_search.cpp tree_refit.cpp)

raypick_library(pick SOURCES ${hot}
  camera.cpp circle.cpp cube.cpp cubes.cpp explain.cpp gap.cpp mesh.cpp meshes.cpp overlap.cpp
  picker.cpp polygon.cpp space.cpp touch.cpp tree_edit.cpp tree_search.cpp)

if(EMSCRIPTEN)
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2)
endif()
