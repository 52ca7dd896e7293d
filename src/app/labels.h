// Which of a scene's labels can be seen, and where. The page sets the text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "scene/scene.h"

namespace raypick {

// Each costs a few rays in every frame, and far fewer would fit in a picture.
inline constexpr std::size_t kMostLabels = 200;

// `distance` is from the eye, and negative infinity for the picked object, whose label goes first.
using OnLabel = FunctionRef<void(const std::string& text, const Vec2& pixel, double distance)>;

// Reports the labels that nothing hides, of the first kMostLabels in the picture and of `picked`.
void find_labels(const Scene& scene, const std::optional<Object>& picked, OnLabel report);

}  // namespace raypick
