// A renderer's picture of meshes, which is not quite that of the nearest hits: its depth buffer has
// single precision, and polygon offset moves faces in it.
#pragma once

#include "pick/picker.h"

namespace raypick {

// Depths that differ by no more than this share are level. web/three/draw-order.ts has it too.
inline constexpr double kLevel = 0x1p-23;

// How much farther along its pixel's ray the depth buffer takes a hit on a mesh to be.
double polygon_offset(const Picker& picker, const Hit& hit);

// Replaces a pixel's nearest hit with the last that is drawn of those that are level in front: by
// their meshes' order, then by instance and primitive. Returns how many those are. It is right
// only where no polygon offset is negative.
int keep_last_drawn(const Picker& picker, const Vec2& pixel, Query query, Hit& last);

}  // namespace raypick
