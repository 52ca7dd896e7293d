// The annotations that the demo adds by itself.
#pragma once

#include <vector>

#include "render/picture.h"

namespace raypick {

// No part of a hit's marker is further from its point, in CSS pixels.
inline constexpr double kMarkerReach = 72;

// A ring that lies on the surface, and an arrow along the normal. A hover's is lighter.
void add_hit_marker(std::vector<Annotation>& to, const Scene& scene, const Palette& palette,
                    const Ray& point_and_normal, bool picked);

// The ray that made a pick. It is edge-on, and unseen, until the camera moves.
void add_ray(std::vector<Annotation>& to, const Palette& palette, const Vec3& from,
             const Vec3& hit);

void add_flames(std::vector<Annotation>& to, const Scene& scene);

}  // namespace raypick
