raypick_library(lesson SOURCES coverage.cpp footprint.cpp mistakes.cpp window.cpp USES raypick_pick)
