raypick_test(scene SOURCES cube_groups_test.cpp edits_test.cpp field_test.cpp orbit_test.cpp ship_test.cpp
             USES raypick_scene)
