# Every pick, build and refit runs through these. The rest is compiled for size.
set(hot cubes.cpp instances.cpp mesh.cpp morton.cpp picker.cpp tree_build.cpp tree_quick_search.cpp
        tree_refit.cpp)

raypick_library(pick SOURCES ${hot}
  camera.cpp circle.cpp cube.cpp explain.cpp gap.cpp meshes.cpp overlap.cpp polygon.cpp space.cpp
  touch.cpp tree_edit.cpp tree_search.cpp)

if(EMSCRIPTEN)
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2)
endif()
