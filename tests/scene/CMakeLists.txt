raypick_test(scene SOURCES cube_groups_test.cpp field_test.cpp orbit_test.cpp ship_test.cpp
             USES raypick_scene)
# GoogleTest's headers take longer to compile than the tests do.
set_target_properties(scene_test PROPERTIES UNITY_BUILD ON)
