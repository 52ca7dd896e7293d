raypick_library(scene SOURCES field.cpp lens.cpp orbit.cpp scene.cpp ship.cpp ship_mesh.cpp
                USES raypick_pick)
