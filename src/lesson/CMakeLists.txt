raypick_library(lesson SOURCES broken_picker.cpp coverage.cpp footprint.cpp mistakes.cpp window.cpp USES raypick_pick)
