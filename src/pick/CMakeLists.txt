raypick_library(pick FAST SOURCES
  camera.cpp circle.cpp cube.cpp cubes.cpp explain.cpp gap.cpp instances.cpp mesh.cpp meshes.cpp morton.cpp
  overlap.cpp picker.cpp polygon.cpp space.cpp touch.cpp tree_build.cpp tree_edit.cpp
  tree_search.cpp)
