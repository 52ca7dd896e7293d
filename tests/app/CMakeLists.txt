raypick_test(view SOURCES drawing_test.cpp gestures_test.cpp motion_test.cpp picking_test.cpp
             USES raypick_view)
# GoogleTest's headers take longer to compile than the tests do.
set_target_properties(view_test PROPERTIES UNITY_BUILD ON)
