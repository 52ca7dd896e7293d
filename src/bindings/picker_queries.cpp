// The calls of web/wasm/queries.ts.
#include <emscripten/emscripten.h>

#include <array>

#include "bindings/picker_query.h"
#include "bindings/wire.h"
#include "pick/queries/drawn.h"

// clang-format off
EM_JS(int, raypick_filter, (int kind, unsigned id, int instance), { return Module["filter"](kind, id, instance); })
EM_JS(int, raypick_accept, (), { return Module["accept"](); })
EM_JS(int, raypick_take_over, (double x, double y, bool is_tied), { return Module["takeOver"](x, y, is_tied); })
// clang-format on

namespace raypick::bindings {
namespace {

enum class HitLayout {
  kId,
  kDistance,
  kTriangle,
  kInstance,
  kOffset,
  kPoint,
  kNormal = 8,
  kWeights = 11,
  kPrimitive = 14,
  kDepthOffset = 15,
  kSize = 16
};
constexpr auto kHitSize = static_cast<std::size_t>(HitLayout::kSize);

struct QueryOptions {
  Test test = Test::kExact;
  Side side = Side::kBoth;
  double radius = 0;
  double threshold = 0;
  double near = 0;
  double far = 0;
  bool every = false;
  bool contained = false;
  bool visible = false;
  bool primitives = false;
  bool cubes_only = false;
  bool has_filter = false;
  bool has_accept = false;
  bool has_take_over = false;
  std::uint32_t plane_count = 0;
};

// embind copies a record that it returns, so this only points into `results`.
struct Selection {
  std::span<const std::uint32_t> cubes;
  std::span<const std::uint32_t> meshes;
  std::span<const std::uint32_t> primitives;
  std::span<const std::uint32_t> ends;
};

struct Results {
  Buffer<double> numbers;
  raypick::Selection selection;
};

std::array<double, kHitSize> shared_hit;
QueryOptions current_options;
std::array<Plane, kMaxClipPlanes> current_planes;
Buffer<Vec2> pixels;
Results results;  // The last query's.

[[gnu::always_inline]] inline void write_hit(const Picker& picker, const Hit& hit, double* to) {
  // Adding zero turns -0 into 0, which JavaScript's deep comparisons tell apart.
  const auto put = [to](HitLayout part, double number) {
    to[static_cast<int>(part)] = number + 0.0;
  };
  const auto put_vector = [to](HitLayout part, const Vec3& v) {
    double* const first = to + static_cast<int>(part);
    first[0] = v.x + 0.0;
    first[1] = v.y + 0.0;
    first[2] = v.z + 0.0;
  };
  const bool is_mesh = hit.kind == Kind::kMesh;
  put(HitLayout::kId, hit.id);
  put(HitLayout::kDistance, hit.distance);
  put(HitLayout::kTriangle, is_mesh ? hit.triangle : -1.0);
  put(HitLayout::kInstance, is_mesh && is_instanced(picker, hit.id) ? hit.instance : -1.0);
  put(HitLayout::kPrimitive, static_cast<int>(hit.primitive));
  put(HitLayout::kOffset, hit.offset);
  put_vector(HitLayout::kPoint, hit.point);
  put_vector(HitLayout::kNormal, hit.normal);
  put(HitLayout::kDepthOffset, is_mesh ? polygon_offset(picker, hit) : 0);
  if (is_mesh) put_vector(HitLayout::kWeights, hit.weights);
}

using HitList = std::span<const double>;

std::optional<HitList> list_of(const Picker& picker, const std::optional<Buffer<Hit>>& hits) {
  results = {};
  if (!hits || !results.numbers.grow(hits->size() * kHitSize)) return std::nullopt;
  for (std::size_t i = 0; i < hits->size(); ++i)
    write_hit(picker, (*hits)[i], &results.numbers[i * kHitSize]);
  return results.numbers;
}

std::uint32_t hit_address() { return reinterpret_cast<std::uint32_t>(shared_hit.data()); }

void set_query_options(const QueryOptions& options) {
  current_options = options;
  std::copy_n(static_cast<const Plane*>(staging_area()), options.plane_count,
              current_planes.data());
}

std::uint32_t reserve_pixels(std::uint32_t count) {
  pixels = {};
  results = {};
  return pixels.grow(count) ? reinterpret_cast<std::uint32_t>(pixels.data()) : 0;
}

bool pick(const Picker& picker, double x, double y, bool has_options) {
  static constexpr Query kPlain;
  if (!has_options) return share(picker, picker.pick({x, y}, kPlain));
  return share(picker, picker.pick({x, y}, CurrentQuery(picker).query));
}

bool pick_ray(const Picker& picker, double x, double y, double z, double dx, double dy, double dz,
              bool has_options) {
  return share(picker, picker.pick_ray({{x, y, z}, unit({dx, dy, dz})}, {},
                                       CurrentQuery(picker, has_options).query));
}

std::optional<HitList> pick_all(const Picker& picker, double x, double y) {
  return list_of(picker, picker.pick_all({x, y}, CurrentQuery(picker).query));
}

std::optional<HitList> pick_ray_all(const Picker& picker, double x, double y, double z, double dx,
                                    double dy, double dz) {
  return list_of(
      picker, picker.pick_ray_all({{x, y, z}, unit({dx, dy, dz})}, {}, CurrentQuery(picker).query));
}

std::optional<Selection> pick_region(const Picker& picker) {
  const Buffer<Vec2> own = take_pixels();
  std::optional<raypick::Selection> selection = picker.pick_region(own, CurrentQuery(picker).query);
  if (!selection) return std::nullopt;
  results.selection = std::move(*selection);
  const auto& [cubes, meshes, primitives, ends] = results.selection;
  static_assert(sizeof(Object) == 3 * sizeof(std::uint32_t));
  return Selection{cubes,
                   {reinterpret_cast<const std::uint32_t*>(meshes.data()), 3 * meshes.size()},
                   primitives,
                   ends};
}

Ray ray_at(const Picker& picker, double x, double y) { return picker.sightline({x, y}).ray; }
Projected project(const Picker& picker, const Vec3& point) { return picker.project(point); }

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): see clip_.
CurrentQuery::CurrentQuery(const Picker& picker, bool has_options) : picker_(picker) {
  if (!has_options) return;
  const QueryOptions& options = current_options;
  auto* const planes = reinterpret_cast<Plane*>(clip_.data());
  std::uninitialized_copy_n(current_planes.data(), options.plane_count, planes);
  query = {.test = options.test,
           .filter = options.has_filter ? Filter(*this) : Filter(),
           .radius = options.radius,
           .cubes_only = options.cubes_only,
           .side = options.side,
           .range = {options.near, options.far},
           .clip = {planes, options.plane_count},
           .accept = options.has_accept ? Accept(*this) : Accept(),
           .every = options.every,
           .contained = options.contained,
           .visible = options.visible,
           .primitives = options.primitives,
           .threshold = options.threshold,
           .take_over = options.has_take_over ? TakeOver(*this) : TakeOver()};
}

bool CurrentQuery::operator()(const Object& object) const {
  const bool has_instance = object.kind == Kind::kMesh && is_instanced(picker_, object.id);
  return raypick_filter(static_cast<int>(object.kind), object.id,
                        has_instance ? static_cast<int>(object.instance) : -1) != 0;
}

bool CurrentQuery::operator()(const Hit& hit) const {
  return share(picker_, hit) && raypick_accept() != 0;
}

bool CurrentQuery::operator()(const Vec2& pixel, const std::optional<Hit>& tied) const {
  return raypick_take_over(pixel.x, pixel.y, share(picker_, tied)) != 0;
}

bool share(const Picker& picker, const std::optional<Hit>& hit) {
  if (hit) write_hit(picker, *hit, shared_hit.data());
  return hit.has_value();
}

Buffer<double>& fresh_numbers() {
  results = {};
  return results.numbers;
}

Buffer<Vec2> take_pixels() { return std::move(pixels); }

bool is_instanced(const Picker& picker, std::uint32_t mesh) {
  return picker.meshes().find(mesh)->is_instanced();
}

#include "boundary/queries.h"

}  // namespace raypick::bindings
