include("${PROJECT_SOURCE_DIR}/src/pick/api/sources.cmake")
raypick_test(api SOURCES bad_input_test.cpp picker_test.cpp ${api_sources} USES raypick_pick)
target_include_directories(api_test PRIVATE "${PROJECT_SOURCE_DIR}/src/pick/include")
