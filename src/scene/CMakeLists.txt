raypick_library(scene SOURCES cube_groups.cpp field.cpp lens.cpp orbit.cpp scene.cpp ship.cpp ship_mesh.cpp
                USES raypick_pick)
