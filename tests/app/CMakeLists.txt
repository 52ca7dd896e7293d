raypick_test(view SOURCES drawing_test.cpp gestures_test.cpp motion_test.cpp picking_test.cpp
             record_test.cpp
             USES raypick_view)
