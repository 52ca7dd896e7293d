#include "pick/math/polygon.h"

#include <algorithm>
#include <utility>

namespace raypick {
namespace {

// The rounding error of a height, for points of this magnitude.
double margin_of(const Plane& plane, double magnitude) {
  return 2 * kRounding * (magnitude + std::abs(plane.offset));
}

}  // namespace

void Planes::add(std::span<const Plane> planes) {
  for (const Plane& plane : planes) add(plane_before(Affine(1), plane));
}

bool contains(std::span<const Plane> planes, const Vec3& point) {
  const double magnitude = largest_magnitude(point);
  return std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) {
    return plane.height(point) >= -margin_of(plane, magnitude);
  });
}

Overlap overlap(std::span<const Plane> planes, const Affine& box) {
  const double magnitude = largest_magnitude(box[3]);
  Overlap result = Overlap::kInside;
  for (const Plane& plane : planes) {
    const double reach = reach_along(box, plane.normal);
    const double height = plane.height(box[3]) + margin_of(plane, magnitude + reach);
    if (height < -reach) return Overlap::kOutside;
    if (height < reach) result = Overlap::kPartial;
  }
  return result;
}

bool passes_by(std::span<const Plane> planes, const Affine& box) {
  Range stretch{-1, 1};
  for (const Plane& plane : planes) {
    const double reach = reach_along(box, plane.normal);
    const double climb = glm::dot(box[0], plane.normal);
    const double height = plane.height(box[3]) + reach - std::abs(climb) +
                          2 * margin_of(plane, largest_magnitude(box[3]) + reach);
    if (climb > 0) stretch.near = max(stretch.near, -height / climb);
    if (climb < 0) stretch.far = min(stretch.far, -height / climb);
  }
  return stretch.near > stretch.far;
}

// Sutherland and Hodgman's method: walk the edges once for each plane.
Polygon::Polygon(std::span<const Vec3> corners, std::span<const Plane> planes) {
  double magnitude = 0;
  for (const Vec3& corner : corners) {
    corners_[size_++] = corner;
    magnitude = std::max(magnitude, largest_magnitude(corner));
  }
  Corners before;
  std::array<double, std::tuple_size_v<Corners>> heights;
  for (const Plane& plane : planes) {
    const double margin = margin_of(plane, magnitude);
    bool is_cut = false;
    for (std::size_t i = 0; i < size_; ++i) {
      heights[i] = plane.height(corners_[i]) + margin;
      is_cut = is_cut || heights[i] < 0;
    }
    if (!is_cut) continue;

    const std::size_t count = std::exchange(size_, 0);
    std::copy_n(corners_.begin(), count, before.begin());
    for (std::size_t i = 0; i < count && size_ + 2 <= corners_.size(); ++i) {
      const std::size_t j = i + 1 == count ? 0 : i + 1;
      if (heights[i] >= 0) corners_[size_++] = before[i];
      if ((heights[i] < 0) == (heights[j] < 0)) continue;
      // The new corner lies in the plane itself, and not at the margin.
      const double share = glm::clamp((heights[i] - margin) / (heights[i] - heights[j]), 0.0, 1.0);
      corners_[size_++] = between(before[i], before[j], share);
    }
  }
}

}  // namespace raypick
