// By how much a line misses. Every ray here has a unit direction and runs both ways.
#pragma once

#include <cstdint>

#include "pick/objects/mesh.h"

namespace raypick {

// Where an object comes closest to a line that misses it.
struct Gap {
  double size = kInfinity;
  Vec3 on_object{0};
  Vec3 on_ray{0};
};

Gap gap_to_point(const Ray& ray, const Vec3& point);
Gap gap_to_cube(const Ray& ray, const Affine& cube, Test test);
Gap gap_to_mesh(const Ray& ray, const Mesh& mesh);

// Offers the items in the thinnest tube around the line that holds `wanted` of them, give or take a
// doubling of its width, or all of them if there are not that many.
void near_line(const Tree& tree, const Ray& ray, float overhang, std::uint32_t wanted,
               FunctionRef<void(std::uint32_t)> offer);

}  // namespace raypick
