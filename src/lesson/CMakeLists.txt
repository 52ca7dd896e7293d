raypick_library(lesson SOURCES coverage.cpp mistakes.cpp window.cpp USES raypick_pick)
