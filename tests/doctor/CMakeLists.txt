raypick_test(doctor SOURCES diagnose_test.cpp USES raypick_doctor)
