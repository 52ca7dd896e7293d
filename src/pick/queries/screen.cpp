#include "pick/queries/screen.h"

namespace raypick {

Screen::Screen(const Picker& picker, const Vec2& reference) {
  const Camera& camera = picker.camera();
  const Viewport& viewport = picker.viewport();
  const Ray ray = picker.sightline(reference).ray;
  eye_ = ray.origin;
  direction_ = ray.direction;
  is_orthographic_ = camera.is_orthographic();

  const Vec2 half{viewport.width / 2, -viewport.height / 2};
  const Vec2 middle = viewport.pixel_at(Vec2(0)) - reference;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec4 clip = camera.clip_from_view() * Vec4(camera.view_from_world()[axis], 0);
    matrix_[axis] = {Vec2(clip) * half + middle * clip.w, clip.w};
  }
  // The ray's origin is seen at the reference itself.
  matrix_[3] = {0, 0, is_orthographic_ ? camera.clip_from_view()[3][3] : 0};
}

[[gnu::flatten]] Affine Screen::homogeneous(const Affine& box) const {
  return {transform_vector(matrix_, box[0]), transform_vector(matrix_, box[1]),
          transform_vector(matrix_, box[2]), transform_point(matrix_, box[3] - eye_)};
}

std::array<Vec2, 8> Screen::corners(const Affine& seen) {
  std::array<Vec2, 8> pixels;
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner = transform_point(seen, Vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0);
    pixels[i] = Vec2(corner) / corner.z;
  }
  return pixels;
}

[[gnu::flatten]] std::optional<Affine> Screen::footprint(const Affine& box) const {
  const Affine h = homogeneous(box);
  const double nearest = h[3].z - half_extent(h).z;
  if (!(nearest > 0)) return std::nullopt;
  const Vec3 centre = h[3] * (1 / h[3].z);
  const double scale = 1 / nearest;
  return std::optional<Affine>(std::in_place, (h[0] - centre * h[0].z) * scale,
                               (h[1] - centre * h[1].z) * scale, (h[2] - centre * h[2].z) * scale,
                               centre);
}

[[gnu::flatten]] FlatBoxes Screen::footprints(const FourBoxes& boxes) const {
  const Vec3 origin = transform_point(matrix_, boxes.origin - eye_);
  Float4 x = splat(origin.x);
  Float4 y = splat(origin.y);
  Float4 z = splat(origin.z);
  Float4 depth = Float4::all(0);
  for (int axis = 0; axis < 3; ++axis) {
    x = x + splat(matrix_[axis].x) * boxes.centre[axis];
    y = y + splat(matrix_[axis].y) * boxes.centre[axis];
    z = z + splat(matrix_[axis].z) * boxes.centre[axis];
    depth = depth + abs(splat(matrix_[axis].z)) * boxes.half[axis];
  }

  // What x, y and z are off by. The small terms cover what underflows.
  const Vec3 gain = half_extent(matrix_);
  const Float4 error = Float4::all(2 * kSingleRounding) * boxes.magnitude() +
                       splat(4 * kRounding * largest_magnitude(boxes.origin - eye_));
  const Float4 error_across = splat(max(gain.x, gain.y)) * error + Float4::all(1e-28F);
  const Float4 error_in_depth = splat(gain.z) * error + Float4::all(1e-28F);
  const Float4 nearest = z * Float4::all(1 - kSingleRounding) - depth - error_in_depth;
  const Float4 scale = Float4::all(1) / max(Float4::all(0), nearest);

  FlatBoxes flat{{x / z, y / z}, {}, {}};
  for (int axis = 0; axis < 3; ++axis) {
    const Float4 length = boxes.half[axis] * scale;
    const Float4 away = splat(matrix_[axis].z);
    flat.axes[axis] = {(splat(matrix_[axis].x) - flat.centre.x * away) * length,
                       (splat(matrix_[axis].y) - flat.centre.y * away) * length};
  }
  const Float4 pixel = max(abs(flat.centre.x), abs(flat.centre.y));
  flat.blur = (error_across + pixel * (error_in_depth + Float4::all(kSingleRounding) * z)) * scale;
  return flat;
}

Plane Screen::rim(const Shape& sphere) const {
  const std::optional<Ray> local = ray_in_cube_space({eye_, direction_}, sphere.matrix);
  if (!local) return {};
  if (is_orthographic_) return {-unit(local->direction), 0};
  const double distance = glm::length(local->origin);
  if (distance == 0) return {Vec3(0), -1};
  return {local->origin / distance, -sphere.radius * sphere.radius / distance};
}

Plane Screen::half_with(Side side, const Shape& sphere) const {
  const Plane front = plane_before(invert(sphere.matrix), rim(sphere));
  return side == Side::kFront ? front : Plane{-front.normal, -front.offset};
}

Plane Screen::plane_through(const Vec2& direction, double least) const {
  const Plane from_eye = plane_before(matrix_, {Vec3(direction, -least), 0});
  return {from_eye.normal, from_eye.offset - glm::dot(from_eye.normal, eye_)};
}

void add_planes_across(const Ray& ray, const Range& range, Planes& planes) {
  const double start = glm::dot(ray.origin, ray.direction);
  if (range.near > -kInfinity) planes.add(Plane{ray.direction, -start - range.near});
  if (range.far < kInfinity) planes.add(Plane{-ray.direction, start + range.far});
}

}  // namespace raypick
