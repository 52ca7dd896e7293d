raypick_library(scene SOURCES cube_groups.cpp extent.cpp field.cpp lens.cpp looks.cpp orbit.cpp scene.cpp
                              scene_edits.cpp ship.cpp ship_mesh.cpp
                USES raypick_pick)
