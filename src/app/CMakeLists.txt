# A view needs neither SDL nor a GPU, so it also builds natively, for its tests.
raypick_library(view SOURCES damage.cpp gestures.cpp labels.cpp mark.cpp markers.cpp pick.cpp shot.cpp view.cpp
                USES raypick_scene)

if(EMSCRIPTEN)
  raypick_library(app SOURCES app.cpp USES raypick_view raypick_render raypick_platform)
endif()
