// Whether a cube reaches into a frustum: the exact test behind rectangle selection.
#pragma once

#include "pick/camera/camera.h"
#include "pick/hit.h"

namespace raypick {

// `inside` is any point of the frustum. The cube counts as solid, and must not be singular.
bool overlaps(const Frustum& frustum, const Vec3& inside, const Affine& cube, Test test);

}  // namespace raypick
