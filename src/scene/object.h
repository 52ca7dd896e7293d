#pragma once

#include "pick/hit.h"

namespace raypick {

// Where an object stands, or once stood.
struct Placement {
  Object object;
  Affine world_from_object{1};
};

}  // namespace raypick
