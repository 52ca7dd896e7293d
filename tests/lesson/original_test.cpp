// Measures each figure that the article gives for the original's errors, and finds it in the text.
#include <fstream>
#include <iomanip>
#include <sstream>
#include <string>

#include "lesson/coverage.h"
#include "lesson/mistakes.h"
#include "scenes.h"

namespace raypick::lesson {
namespace {

void expect_stated(double value, const std::string& unit) {
  std::ostringstream figure;
  figure << ' ' << std::fixed << std::setprecision(1) << value << unit;
  for (const char* file : {"/en.md", "/zh.md"}) {
    std::ostringstream text;
    text << std::ifstream(std::string(ARTICLE_FOLDER) + file).rdbuf();
    const std::string section = text.str().substr(text.str().find("::section original"));
    EXPECT_THAT(section, testing::HasSubstr(figure.str())) << file;
  }
}

// The cube from infinitely far away, along a direction.
Picker seen_from(const Vec3& direction) {
  return scene({.position = 10.0 * direction, .up = {0.3, 1, 0.1}, .orthographic_height = 3.6}, {});
}

// The cube's shadow, averaged over directions spread evenly by a Fibonacci spiral. The shadow of a
// convex polyhedron is half the sum of its faces' shadows.
double mean_silhouette() {
  constexpr int kDirections = 20000;
  double sum = 0;
  for (int i = 0; i < kDirections; ++i) {
    const double z = 1 - (2.0 * i + 1) / kDirections;
    const double around = i * kPi * (3 - std::sqrt(5.0));
    const double across = std::abs(std::cos(around)) + std::abs(std::sin(around));
    sum += 4 * (std::abs(z) + std::sqrt(1 - z * z) * across);
  }
  return sum / kDirections;
}

TEST(Original, OverwritingBendsACentralClick) {
  for (const double yaw : {10, 30, 45}) {
    expect_stated(misfire({Mistake::kOverwrite}, orbiting(yaw), {400, 300}).angle, "°");
  }
  expect_stated(misfire({Mistake::kOverwrite}, orbiting(30), {400, 300}).offset, " ");
}

TEST(Original, TheInnerSphereMissesPartOfAFace) {
  const Coverage coverage =
      measure_coverage(scene({.orthographic_height = 2}, {}), raypick::Test::kInnerSphere);
  expect_stated(100 * coverage.missed, "%");
  EXPECT_EQ(coverage.false_hits, 0);
}

TEST(Original, SpheresOverAllOrientations) {
  expect_stated(100 * (1 - kPi / mean_silhouette()), "%");
  expect_stated(100 * (1 - mean_silhouette() / (3 * kPi)), "%");
}

// This ties the areas above to what the picker really does, pixel by pixel.
TEST(Original, PixelsAgreeWithTheAreas) {
  const Vec3 direction = glm::normalize(Vec3(1, 2, -3));
  const double silhouette = 4 * 6 / std::sqrt(14.0);
  const Picker picker = seen_from(direction);
  EXPECT_NEAR(measure_coverage(picker, raypick::Test::kInnerSphere).missed, 1 - kPi / silhouette,
              0.001);
  const Coverage enclosing = measure_coverage(picker, raypick::Test::kSphere);
  EXPECT_NEAR(enclosing.false_hits, 1 - silhouette / (3 * kPi), 0.001);
  EXPECT_EQ(enclosing.missed, 0);
}

}  // namespace
}  // namespace raypick::lesson
