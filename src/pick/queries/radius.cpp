#include "pick/queries/radius.h"

#include "pick/math/circle.h"
#include "pick/math/polygon.h"

// The ray misses everything, so the nearest point is on an outline: an edge of a flat face, the rim
// of a sphere, or the line where one of the frustum's planes cuts a surface.
namespace raypick {
namespace {

// Offsets that agree to a millionth of a pixel are the same, and the nearer object wins.
double rounded(double offset) { return std::round(offset * 0x1p20); }

bool is_nearer_on_screen(const Hit& a, const Hit& b) {
  return rounded(a.offset) != rounded(b.offset) ? a.offset < b.offset : comes_before(a, b);
}

class Finger {
 public:
  Finger(const Picker& picker, const Vec2& pixel)
      : picker_(picker),
        pixel_(pixel),
        ray_(picker.sightline(pixel).ray),
        view_(picker.camera().frustum()) {}

  // Each of these leaves the nearer of its own nearest point and `best` in `best`.
  void touch_cube(const Affine& space, Test test, std::optional<Hit>& best) const {
    if (is_sphere(test)) return touch_sphere(space, radius_squared(test), best);
    // Faces that look at the eye go first, so that an edge of the outline is theirs.
    for (const bool front : {true, false}) {
      for (int face = 0; face < kCubeFaces; ++face) {
        std::array<Vec3, 4> corners = face_corners(face);
        for (Vec3& corner : corners) corner = transform_point(space, corner);
        const Vec3 normal = normal_in_world(face_normal(face), space);
        const Vec3 sight = is_orthographic() ? ray_.direction : corners[0] - ray_.origin;
        if ((glm::dot(normal, sight) < 0) == front) touch_face(corners, normal, best);
      }
    }
  }

  void touch_face(std::span<const Vec3> corners, const Vec3& normal,
                  std::optional<Hit>& best) const {
    Polygon polygon(corners);
    polygon.clip(view_);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec3 a = picker_.camera().to_clip(polygon[i]);
      const Vec3 b = picker_.camera().to_clip(polygon[i + 1]);
      const double on_screen = nearest_share(from_pointer(a), from_pointer(b));
      // Perspective squeezes the far part of an edge, so the share in the world differs.
      const double in_world = on_screen * a.z / (on_screen * a.z + (1 - on_screen) * b.z);
      touch_point(between(polygon[i], polygon[i + 1], in_world), normal, best);
    }
  }

 private:
  [[nodiscard]] bool is_orthographic() const { return picker_.camera().is_orthographic(); }

  [[nodiscard]] Vec3 from_pointer(const Vec3& clip) const {
    return {picker_.viewport().pixel_at(Vec2(clip) / clip.z) - pixel_, 0};
  }

  [[nodiscard]] double offset_of(const Vec3& point) const {
    return glm::length(from_pointer(picker_.camera().to_clip(point)));
  }

  void touch_point(const Vec3& point, const Vec3& normal, std::optional<Hit>& best) const {
    const Vec3 reach = point - ray_.origin;
    const double sign = is_orthographic() ? glm::dot(reach, ray_.direction) : 1;
    const Hit hit{.distance = std::copysign(glm::length(reach), sign),
                  .point = point,
                  .normal = normal,
                  .offset = offset_of(point)};
    // The same point, reached from another face, must not win by rounding.
    const bool is_better = !best || hit.offset < best->offset - 1e-7 ||
                           (hit.offset <= best->offset + 1e-7 &&
                            hit.distance < best->distance - 1e-9 * std::abs(best->distance));
    if (is_better && !std::isnan(hit.offset)) best = hit;
  }

  void touch_sphere(const Affine& space, double size_squared, std::optional<Hit>& best) const {
    const std::optional<Ray> local = ray_in_cube_space(ray_, space);
    if (!local) return;
    const auto touch_circle = [&](const Plane& cut, const Plane* cutter) {
      const auto cost = [&](const Vec3& on_sphere) {
        const Vec3 point = transform_point(space, on_sphere);
        for (const Plane& plane : view_) {
          if (&plane != cutter && plane.height(point) < 0) return kInfinity;
        }
        return offset_of(point);
      };
      if (const std::optional<Vec3> point = cheapest_on_circle(cut, size_squared, cost)) {
        touch_point(transform_point(space, *point), normal_in_world(*point, space), best);
      }
    };
    // The rim is where the lines of sight touch the sphere.
    const double range = glm::length(local->origin);
    touch_circle(is_orthographic() ? Plane{unit(local->direction), 0}
                                   : Plane{local->origin / range, -size_squared / range},
                 nullptr);
    for (const Plane& plane : view_) touch_circle(plane_before(space, plane), &plane);
  }

  const Picker& picker_;
  Vec2 pixel_;
  Ray ray_;
  Frustum view_;
};

std::optional<Hit> search(const Picker& picker, const Vec2& pixel, double radius,
                          const Query& query) {
  const std::optional<Frustum> square = picker.frustum_through(pixel - radius, pixel + radius);
  if (!square) return std::nullopt;
  const Finger finger(picker, pixel);
  std::optional<Hit> best;
  const auto keep_if_better = [&](std::optional<Hit>& kept, const Hit& hit,
                                  FunctionRef<bool()> is_accepted) {
    if (hit.offset <= radius + 1e-9 && (!kept || is_nearer_on_screen(hit, *kept)) &&
        is_accepted()) {
      kept = hit;
    }
  };

  const Cubes& cubes = picker.cubes();
  cubes.tree().within(*square, Cubes::overhang(query.test), [&](std::uint32_t id, bool /*whole*/) {
    std::optional<Hit> hit;
    finger.touch_cube(volume_space(cubes.at(id), query.test), query.test, hit);
    if (!hit) return;
    hit->id = id;
    keep_if_better(best, *hit, [&] { return cubes.accepts(id, query); });
  });
  if (query.cubes_only) return best;

  picker.meshes().tree().within(*square, 0, [&](std::uint32_t index, bool /*whole*/) {
    const Meshes::Slot& slot = picker.meshes().slot(index);
    std::optional<Hit> on_mesh;
    slot.mesh.tree().within(*square, 0, [&](std::uint32_t triangle, bool /*whole*/) {
      const Vec3 normal = slot.mesh.normal(triangle);
      std::optional<Hit> hit;
      if (normal != Vec3(0)) finger.touch_face(slot.mesh.triangle(triangle), normal, hit);
      if (!hit) return;
      hit->kind = Kind::kMesh;
      hit->id = slot.id;
      hit->triangle = triangle;
      keep_if_better(on_mesh, *hit, [] { return true; });
    });
    if (on_mesh)
      keep_if_better(best, *on_mesh, [&] { return query.accepts(Kind::kMesh, slot.id); });
  });
  return best;
}

}  // namespace

std::optional<Hit> nearest_on_screen(const Picker& picker, const Vec2& pixel, const Query& query) {
  // Widening by steps keeps a generous radius cheap in a crowded scene.
  const Viewport& viewport = picker.viewport();
  const double widest = glm::min(query.radius, viewport.width + viewport.height);
  double radius = 2;
  while (radius < widest) {
    if (std::optional<Hit> hit = search(picker, pixel, radius, query)) return hit;
    radius *= 4;
  }
  return search(picker, pixel, widest, query);
}

}  // namespace raypick
