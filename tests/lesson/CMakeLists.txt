raypick_test(lesson SOURCES footprint_test.cpp mistakes_test.cpp original_test.cpp window_test.cpp USES raypick_lesson)
target_compile_definitions(lesson_test PRIVATE ARTICLE_FOLDER="${PROJECT_SOURCE_DIR}/web/tutorial/text")
