raypick_library(lesson
  SOURCES broken_picker.cpp coverage.cpp drag.cpp footprint.cpp mistakes.cpp outline.cpp
          unproject.cpp window.cpp
  USES raypick_pick)
