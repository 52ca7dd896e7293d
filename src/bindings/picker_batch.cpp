// The call of web/wasm/batch.ts.
#include "bindings/picker_query.h"
#include "bindings/wire.h"

namespace raypick::bindings {
namespace {

// embind copies a record that it returns, so this only points into `last_batch`.
struct Batch {
  std::span<const std::int32_t> ids;
  std::span<const double> distances;
  std::span<const std::uint8_t> kinds;
  std::span<const std::uint32_t> instances;
};

struct BatchResults {
  Buffer<std::int32_t> ids;
  Buffer<double> distances;
  Buffer<std::uint8_t> kinds;
  Buffer<std::uint32_t> instances;
};

BatchResults last_batch;

std::optional<Batch> pick_many(const Picker& picker) {
  const Buffer<Vec2> pixels = take_pixels();
  const std::size_t count = pixels.size();
  last_batch = {};
  // A filter may run a batch of its own, so this one is kept apart until it is done.
  BatchResults own;
  if (!own.ids.grow(count) || !own.distances.grow(count) || !own.kinds.grow(count) ||
      !own.instances.grow(count)) {
    return std::nullopt;
  }
  picker.pick_many(
      pixels, CurrentQuery(picker).query,
      {own.ids, own.distances, {reinterpret_cast<Kind*>(own.kinds.data()), count}, own.instances});
  last_batch = std::move(own);
  return Batch{last_batch.ids, last_batch.distances, last_batch.kinds, last_batch.instances};
}

}  // namespace

#include "boundary/batch.h"

}  // namespace raypick::bindings
