// An explanation as a list of numbers, in the order in which web/picker/explanation.ts reads them.
#include <emscripten/bind.h>

#include <algorithm>

#include "bindings/picker_exchange.h"
#include "pick/queries/explain.h"

namespace raypick::bindings {
namespace {

class Writer {
 public:
  void put(double number) { has_memory_ = has_memory_ && numbers_.push(number + 0.0); }

  void put(const Vec3& v) { put_all(v.x, v.y, v.z); }
  void put(const Ray& ray) { put_all(ray.origin, ray.direction); }
  void put(const Interval& interval) { put_all(interval.enter, interval.exit); }
  void put(const Gap& gap) { put_all(gap.size, gap.on_object, gap.on_ray); }
  void put(ClippedBy reason) { put(static_cast<int>(reason)); }
  void put(const SlabWorking& w) { put_all(w.slabs[0], w.slabs[1], w.slabs[2], w.overlap); }
  void put(const SphereWorking& w) { put_all(w.a, w.b, w.c, w.discriminant, w.closest, w.roots); }

  void put(const TriangleReport& t) {
    put_all(t.index, t.corners[0], t.corners[1], t.corners[2], t.weights);
  }

  void put(const Hit& hit) {
    std::array<double, kHitSize> fields{};
    write_hit(fields.data(), hit);
    for (const double field : fields) put(field);
  }

  // 1 and then the value, or 0.
  template <typename T>
  void put(const std::optional<T>& value) {
    put(value ? 1 : 0);
    if (value) put(*value);
  }

  template <typename... Values>
  void put_all(const Values&... values) {
    (put(values), ...);
  }

  void put_step(const Tree& tree, const Tree::Step& step) {
    if (!is_node(step.child)) return put_all(0, step.child & ~kItem, step.found);
    const Node& node = tree.node(step.child);
    put_all(1, tree.depth_of(step.child));
    for (unsigned i = 0; i < 4; ++i) {
      const Box box = node.box(i);
      put(box.is_empty() ? 0 : 1);
      if (box.is_empty()) continue;
      put_all(tree.origin() + from_lanes(box.low), tree.origin() + from_lanes(box.high),
              step.found >> i & 1U, is_node(node.children[i]) ? -1.0 : node.children[i] & ~kItem);
    }
  }

  int finish() {
    if (!has_memory_) return kOutOfMemory;
    results = std::move(numbers_);
    return 0;
  }

 private:
  Buffer<double> numbers_;
  bool has_memory_ = true;
};

// The exchange has x, y, the radius, and the id of the cube to report on or -1.
int explain_pick(Address address, unsigned flags) {
  const Picker& picker = at_address<Picker>(address);
  const Vec2 pixel{exchange[0], exchange[1]};
  const Query query = read_query(flags);
  ExplainOptions options{.trace = (flags & kTraced) != 0};
  if (exchange[3] >= 0) options.cube = static_cast<std::uint32_t>(exchange[3]);
  const std::optional<Explanation> e = explain(picker, pixel, query, options);
  if (!e) return kOutOfMemory;

  Writer out;
  const Mat4& projection = picker.camera().clip_from_view();
  const Sightline& line = e->sightline;
  out.put_all(e->centred.x, e->centred.y, projection[0][0], projection[1][1], line.view_ray,
              line.ray, line.range.near, line.range.far, e->hit,
              std::sqrt(radius_squared(query.test)), e->reports.size());
  for (const Report& r : e->reports) {
    out.put_all(static_cast<int>(r.kind), r.id, static_cast<int>(r.outcome), r.crossing, r.gap,
                r.clipped_by, r.local_ray, r.slabs, r.sphere, r.triangle);
  }
  out.put_all(picker.cubes().size(), e->box_tests, e->cube_tests, e->steps.size());
  for (const Tree::Step& step : e->steps) out.put_step(picker.cubes().tree(), step);
  return out.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(picker_explain) { emscripten::function("explain", &explain_pick); }

}  // namespace raypick::bindings
