#include "pick/queries/explain.h"

#include <algorithm>

namespace raypick {
namespace {

constexpr Range kAhead{0, kInfinity};

// An object that may deserve a report. The lowest ranks get one.
struct Candidate {
  enum Group : std::uint8_t { kTheHit, kInRange, kCrossed, kMissed };

  Group group = kMissed;
  double measure = 0;  // Distance along the ray or, for kMissed, from it.
  Kind kind = Kind::kCube;
  std::uint32_t id = 0;
  const Mesh* mesh = nullptr;

  [[nodiscard]] auto rank() const { return std::tie(group, measure, kind, id); }
};

// The best kMaxReports of however many are offered.
class Shortlist {
 public:
  void offer(const Candidate& candidate) {
    std::size_t at = size_;
    size_ = std::min(size_ + 1, kMaxReports);
    for (; at > 0 && candidate.rank() < list_[at - 1].rank(); --at) list_[at] = list_[at - 1];
    list_[at] = candidate;
  }

  [[nodiscard]] std::span<const Candidate> best() const { return {list_.data(), size_}; }

 private:
  std::array<Candidate, kMaxReports + 1> list_;  // The last takes the one that drops off.
  std::size_t size_ = 0;
};

class Explainer {
 public:
  Explainer(const Picker& picker, const Query& query, const Explanation& so_far, bool in_viewport)
      : picker_(picker),
        query_(query),
        ray_(so_far.sightline.ray),
        range_(so_far.sightline.range),
        hit_(so_far.hit),
        in_viewport_(in_viewport) {}

  void gather(Shortlist& shortlist) const {
    const Cubes& cubes = picker_.cubes();
    const auto offer = [&](Candidate candidate, const Vec3& position) {
      if (is_the_hit(candidate)) return;
      if (const std::optional<Hit> crossing = cross_line(candidate)) {
        const bool in_range = range_.contains(crossing->distance);
        candidate.group = in_range ? Candidate::kInRange : Candidate::kCrossed;
        candidate.measure = std::abs(crossing->distance);
      } else {
        candidate.measure = gap_to_point(ray_, position).size;
      }
      shortlist.offer(candidate);
    };
    if (hit_) {
      const Mesh* mesh = hit_->kind == Kind::kMesh ? picker_.meshes().find(hit_->id) : nullptr;
      shortlist.offer({Candidate::kTheHit, 0, hit_->kind, hit_->id, mesh});
    }
    near_line(cubes.tree(), ray_, Cubes::overhang(query_.test), kMaxReports,
              [&](std::uint32_t id) { offer({.id = id}, cubes.at(id)[3]); });
    if (query_.cubes_only) return;
    near_line(picker_.meshes().tree(), ray_, 0, kMaxReports, [&](std::uint32_t index) {
      const Meshes::Slot& slot = picker_.meshes().slot(index);
      const Tree& tree = slot.mesh.tree();
      offer({.kind = Kind::kMesh, .id = slot.id, .mesh = &slot.mesh},
            tree.origin() + from_lanes(tree.bounds().centre()));
    });
  }

  [[nodiscard]] Report report(const Candidate& object) const {
    Report report;
    report.kind = object.kind;
    report.id = object.id;
    report.crossing = cross_line(object);
    if (object.mesh != nullptr) {
      add_mesh_working(*object.mesh, report);
    } else {
      add_cube_working(picker_.cubes().at(object.id), report);
    }
    judge(object, report);
    return report;
  }

 private:
  [[nodiscard]] bool is_the_hit(const Candidate& object) const {
    return hit_ && hit_->kind == object.kind && hit_->id == object.id;
  }

  // The crossing that a pick sees or, failing that, the first one ahead, or else any.
  [[nodiscard]] std::optional<Hit> cross_line(const Candidate& object) const {
    for (const Range& range : {range_, kAhead, kWholeLine}) {
      if (object.mesh != nullptr) {
        if (std::optional<Hit> hit = object.mesh->hit(object.id, ray_, range)) return hit;
        continue;
      }
      const Affine cube = picker_.cubes().at(object.id);
      if (const std::optional<Crossing> crossing = cross_cube(ray_, range, cube, query_.test)) {
        return cube_hit(object.id, cube, query_.test, ray_, *crossing);
      }
    }
    return std::nullopt;
  }

  void add_cube_working(const Affine& cube, Report& report) const {
    if (!report.crossing) report.gap = gap_to_cube(ray_, cube, query_.test);
    report.local_ray = ray_in_cube_space(ray_, volume_space(cube, query_.test));
    if (!report.local_ray) return;
    if (is_sphere(query_.test)) {
      report.sphere = cross_sphere(*report.local_ray, radius_squared(query_.test));
    } else if (query_.test != Test::kTriangles) {
      report.slabs = cross_slabs(*report.local_ray);
    } else if (report.crossing) {
      const double distance = report.crossing->distance;
      if (const auto hit = cross_cube_triangles(*report.local_ray, {distance, distance})) {
        Triangle corners = cube_triangle(static_cast<int>(hit->index));
        for (Vec3& corner : corners) corner = transform_point(cube, corner);
        report.triangle = {hit->index, corners, hit->crossing.weights};
      }
    }
  }

  void add_mesh_working(const Mesh& mesh, Report& report) const {
    if (!report.crossing) {
      report.gap = gap_to_mesh(ray_, mesh);
      return;
    }
    const Triangle corners = mesh.triangle(report.crossing->triangle);
    if (const std::optional<TriangleCrossing> crossing = cross_triangle(RaySpace(ray_), corners)) {
      report.triangle = {report.crossing->triangle, corners, crossing->weights};
    }
  }

  // Whether all of an object that the line misses lies behind the eye.
  [[nodiscard]] bool is_behind(const Candidate& object) const {
    Affine space(1);
    if (object.mesh != nullptr) {
      const Tree& tree = object.mesh->tree();
      const Box box = tree.bounds();
      space = from_pose(tree.origin() + from_lanes(box.centre()), {0, 0, 0, 1},
                        from_lanes(box.high - box.low) / 2.0);
    } else {
      space = volume_space(picker_.cubes().at(object.id), query_.test);
    }
    const Vec3 lean = ray_.direction * Mat3(space);
    const double reach = object.mesh == nullptr && is_sphere(query_.test)
                             ? std::sqrt(radius_squared(query_.test) * glm::dot(lean, lean))
                             : glm::dot(glm::abs(lean), Vec3(1));
    return glm::dot(space[3] - ray_.origin, ray_.direction) + reach < glm::min(range_.near, 0.0);
  }

  void judge(const Candidate& object, Report& report) const {
    const auto clip = [&](ClippedBy reason) {
      report.outcome = Outcome::kClipped;
      report.clipped_by = reason;
    };
    if (is_the_hit(object)) {
      report.outcome = Outcome::kHit;
    } else if (!report.crossing) {
      report.outcome = is_behind(object) ? Outcome::kBehind : Outcome::kBeside;
    } else if (report.crossing->distance < glm::min(range_.near, 0.0)) {
      report.outcome = Outcome::kBehind;
    } else if (!range_.contains(report.crossing->distance)) {
      clip(report.crossing->distance < range_.near ? ClippedBy::kNear : ClippedBy::kFar);
    } else if (!in_viewport_) {
      clip(ClippedBy::kViewport);
    } else {
      const bool accepted = object.mesh != nullptr ? query_.accepts(Kind::kMesh, object.id)
                                                   : picker_.cubes().accepts(object.id, query_);
      report.outcome = accepted ? Outcome::kHidden : Outcome::kFiltered;
    }
  }

  const Picker& picker_;
  const Query& query_;
  Ray ray_;
  Range range_;
  std::optional<Hit> hit_;
  bool in_viewport_;
};

// What the line meets ahead comes first, then what it passes, then what is behind the eye.
auto reading_order(const Report& report) {
  const int group = report.outcome == Outcome::kBehind ? 2 : report.crossing ? 0 : 1;
  const double measure = report.gap        ? report.gap->size
                         : report.crossing ? report.crossing->distance
                                           : 0;
  return std::tuple(group, measure, report.kind, report.id);
}

}  // namespace

std::optional<Explanation> explain(const Picker& picker, const Vec2& pixel, const Query& query,
                                   const ExplainOptions& options) {
  Explanation result;
  result.centred = centre_pixel(pixel, picker.viewport());
  result.sightline = picker.sightline(pixel);
  result.hit = picker.pick(pixel, query);
  bool has_memory = true;

  const bool in_viewport = picker.viewport().contains(pixel);
  if (in_viewport) {
    const auto watch = [&](const Tree::Step& step) {
      if (is_node(step.child)) {
        const auto& children = picker.cubes().tree().node(step.child).children;
        result.box_tests += 4 - std::count(children.begin(), children.end(), kNoChild);
      } else {
        ++result.cube_tests;
      }
      if (options.trace && result.steps.size() < kMaxSteps) {
        has_memory = has_memory && result.steps.push(step);
      }
    };
    (void)picker.cubes().nearest(result.sightline.ray, result.sightline.range, query, watch);
  }

  const Explainer explainer(picker, query, result, in_viewport);
  Shortlist shortlist;
  if (options.cube) {
    shortlist.offer({.id = *options.cube});
  } else {
    explainer.gather(shortlist);
  }
  if (!has_memory || !result.reports.grow(shortlist.best().size())) return std::nullopt;
  std::size_t count = 0;
  for (const Candidate& candidate : shortlist.best()) {
    const Report report = explainer.report(candidate);
    std::size_t at = count++;
    for (; at > 0 && reading_order(report) < reading_order(result.reports[at - 1]); --at) {
      result.reports[at] = result.reports[at - 1];
    }
    result.reports[at] = report;
  }
  return result;
}

}  // namespace raypick
