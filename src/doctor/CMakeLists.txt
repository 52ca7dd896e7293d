raypick_library(doctor
  SOURCES advice.cpp candidates.cpp diagnose.cpp evidence.cpp finding.cpp fit.cpp hypothesis.cpp
          least_squares.cpp picture.cpp
  USES raypick_lesson)

# A search through every pair of mistakes spends its time here.
if(EMSCRIPTEN)
  set_source_files_properties(evidence.cpp least_squares.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
