// What can be seen in a region: what a pick gives at the centre of some pixel of it.
#pragma once

#include "pick/picker.h"
#include "pick/queries/lasso.h"

namespace raypick {

// Of the part of a region's bounding rectangle that lies in the viewport.
inline constexpr double kMaxVisiblePixels = 0x1p26;

// Reports hits at some pixels of a rectangle, or of a lasso in it. Every object that any of its
// pixels gives is among them and, if the query asks for primitives, so is every primitive. False
// when there are too many pixels, or memory runs out. With the query's `take_over`, the hits are
// those of a renderer's picture, as drawn.h has it.
bool find_visible(const Picker& picker, const Vec2& low, const Vec2& high, const Lasso* lasso,
                  const Query& query, FunctionRef<void(const Hit&)> report);

}  // namespace raypick
