// By how much a line misses. Every ray here has a unit direction and runs both ways.
#pragma once

#include <span>

#include "pick/math/space.h"

namespace raypick {

// Where an object comes closest to a line that misses it.
struct Gap {
  double size = kInfinity;
  Vec3 on_object{0};
  Vec3 on_ray{0};
};

Gap gap_to_point(const Ray& ray, const Vec3& point);

// To a flat face that the line misses, or to a segment.
Gap gap_to_edges(const Ray& ray, std::span<const Vec3> corners);

// The space in which a line is the z axis, and z is the distance along it.
class LineSpace {
 public:
  explicit LineSpace(const Ray& ray);

  [[nodiscard]] Affine operator()(const Affine& box) const {
    return {box[0] * axes_, box[1] * axes_, box[2] * axes_, (box[3] - origin_) * axes_};
  }

 private:
  Vec3 origin_;
  Mat3 axes_;
};

}  // namespace raypick
