// Levenberg-Marquardt, for a few unknowns.
#pragma once

#include <vector>

#include "pick/math/function_ref.h"

namespace raypick::doctor {

using Numbers = std::vector<double>;

// Replaces `residuals`, always with as many.
using ResidualFunction = FunctionRef<void(const Numbers& unknowns, Numbers& residuals)>;

// Searches from zero for the `count` unknowns with the least sum of squared residuals. They should
// be scaled so that 1 is a large change.
Numbers least_squares(int count, ResidualFunction function);

}  // namespace raypick::doctor
