#pragma once

#include <vector>

#include "render/picture.h"

namespace raypick {

// The parts of a view's picture that are out of date. While the camera is still, a spinning cube or
// a hover costs a small patch, however many cubes there are.
class Damage {
 public:
  void add_all() { all_ = true; }

  // Whatever shows of a world-aligned box, and `margin` CSS pixels around it.
  void add(const Scene& scene, const glm::ivec2& pixels, const Vec3& centre, const Vec3& half,
           double margin);

  [[nodiscard]] bool empty() const { return !all_ && parts_.empty(); }

  // A few rectangles that do not overlap, or the whole picture. Afterwards there is no damage.
  std::vector<PixelRect> take(const glm::ivec2& pixels);

 private:
  bool all_ = true;
  std::vector<PixelRect> parts_;
};

}  // namespace raypick
