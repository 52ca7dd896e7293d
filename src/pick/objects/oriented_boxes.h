// A long, thin triangle that lies askew fills next to nothing of its axis-aligned box, and a ray
// crosses thousands of such boxes on a cylinder or a fan. Boxes that turn with the triangles fit.
// On any smooth surface they are also far thinner, so a search for the nearest point of an outline
// opens a few at each level, where it would open a whole patch of axis-aligned ones.
#pragma once

#include "pick/objects/geometry.h"

namespace raypick {

// A box around the parts in which a ray opens many nodes, and not because it meets many triangles.
// It is measured from the tree's origin, and empty for nearly every geometry.
Box bounds_of_slivers(const Geometry& geometry);

// One for each node of its tree, as a cube's matrix. Empty when memory runs out.
Buffer<Affine> oriented_boxes(const Geometry& geometry);

}  // namespace raypick
