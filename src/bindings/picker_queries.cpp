// The picker's queries. Their arguments were checked in web/picker.
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include "bindings/picker_exchange.h"

// clang-format off
EM_JS(int, raypick_accepts, (unsigned id, int kind), { return Module["accepts"](id, kind); })
// clang-format on

namespace raypick::bindings {

Query read_query(unsigned flags) {
  static constexpr auto kAskJavaScript = [](Kind kind, std::uint32_t id) {
    return raypick_accepts(id, static_cast<int>(kind)) != 0;
  };
  return {.test = static_cast<Test>(flags & 7U),
          .filter = (flags & kFiltered) != 0 ? Filter(kAskJavaScript) : Filter(),
          .radius = (flags & kWithRadius) != 0 ? exchange[2] : 0,
          .cubes_only = (flags & kCubesOnly) != 0};
}

namespace {

// A filter may query too, so each query copies its arguments first and writes its result last.
Vec2 pixel_at(std::size_t index) { return {exchange[index], exchange[index + 1]}; }

int answer(const std::optional<Hit>& hit) {
  if (!hit) return 0;
  write_hit(exchange.data(), *hit);
  return 1;
}

// Replaces the results with room for `size` numbers.
bool make_results(std::size_t size) {
  results = {};
  return results.grow(size);
}

int pick(Address picker, unsigned flags) {
  return answer(at_address<Picker>(picker).pick(pixel_at(0), read_query(flags)));
}

int pick_ray(Address picker, unsigned flags) {
  const Ray ray{read_vec3(exchange.data()), unit(read_vec3(&exchange[3]))};
  return answer(at_address<Picker>(picker).pick_ray(ray, {}, read_query(flags)));
}

int pick_all(Address picker, unsigned flags) {
  const auto hits = at_address<Picker>(picker).pick_all(pixel_at(0), read_query(flags));
  if (!hits || !make_results(hits->size() * kHitSize)) return kOutOfMemory;
  for (std::size_t i = 0; i < hits->size(); ++i) write_hit(&results[i * kHitSize], (*hits)[i]);
  return static_cast<int>(hits->size());
}

int pick_rect(Address picker, unsigned flags) {
  const auto ids =
      at_address<Picker>(picker).pick_rect(pixel_at(0), pixel_at(2), read_query(flags));
  if (!ids || !make_results(ids->size() / 2 + 1)) return kOutOfMemory;
  std::copy(ids->begin(), ids->end(), reinterpret_cast<std::uint32_t*>(results.data()));
  return static_cast<int>(ids->size());
}

// A batch lives in the results: its pixels, then their distances, then their ids.
int begin_batch(unsigned count) { return make_results(4 * count) ? 0 : kOutOfMemory; }

// It takes no filter, whose own queries would replace the results.
int pick_many(Address picker, unsigned flags) {
  const std::size_t count = results.size() / 4;
  at_address<Picker>(picker).pick_many(
      {reinterpret_cast<const Vec2*>(results.data()), count}, read_query(flags),
      {reinterpret_cast<std::int32_t*>(results.data() + 3 * count), count},
      {results.data() + 2 * count, count});
  return 0;
}

int ray_at(Address picker) {
  const Ray ray = at_address<Picker>(picker).sightline(pixel_at(0)).ray;
  write_vec3(exchange.data(), ray.origin);
  write_vec3(&exchange[3], ray.direction);
  return 0;
}

int project(Address picker) {
  const Projected projected = at_address<Picker>(picker).project(read_vec3(exchange.data()));
  write_vec3(exchange.data(), {projected.pixel, 0});
  return projected.visible ? 1 : 0;
}

Address exchange_address() { return address_of(exchange.data()); }
Address results_address() { return address_of(results.data()); }

}  // namespace

EMSCRIPTEN_BINDINGS(picker_queries) {
  using emscripten::function;
  function("exchangeAddress", &exchange_address);
  function("resultsAddress", &results_address);
  function("pick", &pick);
  function("pickRay", &pick_ray);
  function("pickAll", &pick_all);
  function("pickRect", &pick_rect);
  function("beginBatch", &begin_batch);
  function("pickMany", &pick_many);
  function("rayAt", &ray_at);
  function("project", &project);
}

}  // namespace raypick::bindings
