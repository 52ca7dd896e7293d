set(article "${PROJECT_SOURCE_DIR}/web/tutorial")

raypick_test(lesson
  SOURCES drag_test.cpp footprint_test.cpp mistakes_test.cpp original_test.cpp outline_test.cpp
          unproject_test.cpp window_test.cpp listing_test.cpp
  USES raypick_lesson)
target_compile_definitions(lesson_test PRIVATE ARTICLE_FOLDER="${article}/text")
target_include_directories(lesson_test SYSTEM PRIVATE "${article}/listings")

# The article's C++ listing as a reader builds it, and what the text says that it prints.
add_custom_command(
  OUTPUT listing
  COMMAND "${CMAKE_CXX_COMPILER}" -std=c++17 -Wall -Wextra -Werror -isystem "${glm_link_folder}"
          "${article}/listings/picker.cpp" -o listing
  DEPENDS "${article}/listings/picker.cpp"
  VERBATIM)
add_custom_target(build_listing ALL DEPENDS listing)
add_dependencies(tests_lesson build_listing)
add_test(NAME Listing.RunsAsItStands COMMAND ./listing)
set_tests_properties(Listing.RunsAsItStands
  PROPERTIES LABELS lesson PASS_REGULAR_EXPRESSION "^cube 0, 4\\.295 away")
