#include "scene/looks.h"

#include <algorithm>

namespace raypick {

Look* Looks::find_or_add(const Object& object) {
  const std::size_t at = place_of(object);
  if (find(object) == nullptr) {
    if (!looks_.push({})) return nullptr;
    std::move_backward(looks_.begin() + at, looks_.end() - 1, looks_.end());
    looks_[at] = {object, {}, {}};
  }
  return &looks_[at];
}

void Looks::forget(Kind kind, std::uint32_t first, std::uint32_t last) {
  const Object final{kind, last, kEveryInstance};
  const std::size_t from = place_of({kind, first, 0});
  const std::size_t to = place_of(final) + (find(final) == nullptr ? 0 : 1);
  if (from == to) return;
  std::move(looks_.begin() + to, looks_.end(), looks_.begin() + from);
  looks_.resize(looks_.size() - (to - from));
}

std::uint32_t Looks::color(const Object& object, bool dark) const {
  for (const std::uint32_t instance : {object.instance, kEveryInstance}) {
    const Look* const look = find({object.kind, object.id, instance});
    const std::uint32_t color = look == nullptr ? 0 : look->colors[dark ? 1 : 0];
    if (color != 0) return color;
  }
  return 0;
}

std::string Looks::label(const Object& object) const {
  for (const std::uint32_t instance : {object.instance, kEveryInstance}) {
    const Look* const look = find({object.kind, object.id, instance});
    if (look != nullptr && !look->label.empty()) return look->label;
  }
  return {};
}

std::size_t Looks::place_of(const Object& object) const {
  const auto is_before = [&](const Look& look) { return look.object < object; };
  return std::partition_point(looks_.begin(), looks_.end(), is_before) - looks_.begin();
}

const Look* Looks::find(const Object& object) const {
  const std::size_t at = place_of(object);
  return at < looks_.size() && looks_[at].object == object ? &looks_[at] : nullptr;
}

}  // namespace raypick
