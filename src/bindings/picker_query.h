// What the picker's queries and explain() share: their options, and what is in shared memory.
#pragma once

#include <array>
#include <optional>

#include "pick/picker.h"

namespace raypick::bindings {

// The query that JavaScript last set, or the default one. It is a copy, since a filter may make
// queries with other options.
class CurrentQuery {
 public:
  explicit CurrentQuery(const Picker& picker, bool has_options = true);
  CurrentQuery(const CurrentQuery&) = delete;
  CurrentQuery& operator=(const CurrentQuery&) = delete;

  // The query's filter, `accept` and `take_over`, which all ask JavaScript.
  bool operator()(const Object& object) const;
  bool operator()(const Hit& hit) const;
  bool operator()(const Vec2& pixel, const std::optional<Hit>& tied) const;

  Query query;

 private:
  const Picker& picker_;
  // Left unwritten, since most queries have no planes.
  alignas(Plane) std::array<std::byte, kMaxClipPlanes * sizeof(Plane)> clip_;
};

// Leaves a hit where JavaScript reads it, and returns whether there is one.
bool share(const Picker& picker, const std::optional<Hit>& hit);

// An empty list for a query's answer, which lasts until the next query.
Buffer<double>& fresh_numbers();

// Where JavaScript last staged numbers.
const void* staging_area();

// The pixels that JavaScript last wrote. A query takes them, since its filter may reserve others.
Buffer<Vec2> take_pixels();

bool is_instanced(const Picker& picker, std::uint32_t mesh);

}  // namespace raypick::bindings
