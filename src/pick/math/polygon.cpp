#include "pick/math/polygon.h"

namespace raypick {

Polygon::Polygon(std::span<const Vec3> corners) {
  for (const Vec3& corner : corners) corners_[size_++] = corner;
}

// Sutherland and Hodgman's method: walk the edges once for each plane.
void Polygon::clip(std::span<const Plane> planes) {
  for (const Plane& plane : planes) {
    std::array<double, kMostCorners> heights{};
    bool is_cut = false;
    for (std::size_t i = 0; i < size_; ++i) {
      heights[i] = plane.height(corners_[i]);
      is_cut = is_cut || heights[i] < 0;
    }
    if (!is_cut) continue;

    const Polygon before = *this;
    size_ = 0;
    for (std::size_t i = 0; i < before.size_ && size_ + 2 <= kMostCorners; ++i) {
      const double here = heights[i];
      const double next = heights[(i + 1) % before.size_];
      if (here >= 0) corners_[size_++] = before[i];
      if ((here < 0) != (next < 0)) {
        corners_[size_++] = between(before[i], before[i + 1], here / (here - next));
      }
    }
  }
}

}  // namespace raypick
