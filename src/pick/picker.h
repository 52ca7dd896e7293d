// A scene that can be picked: a viewport, a camera, cubes and meshes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "pick/camera/camera.h"
#include "pick/camera/viewport.h"
#include "pick/hit.h"
#include "pick/math/buffer.h"
#include "pick/objects/cubes.h"
#include "pick/objects/meshes.h"

namespace raypick {

struct Projected {
  Vec2 pixel{0};
  bool visible = false;  // Inside the frustum, hidden or not.
};

// Queries change nothing, so a filter may make more of them. Those that return an optional Buffer
// report by it that memory ran out.
class Picker {
 public:
  void set_viewport(const Viewport& viewport);
  void set_camera(const Camera& camera);

  // Replaces the cubes. False, with nothing changed, when memory runs out.
  [[nodiscard]] bool set_cubes(std::span<const Affine> cubes);

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const Cubes& cubes() const { return cubes_; }
  [[nodiscard]] Cubes& cubes() { return cubes_; }
  [[nodiscard]] const Meshes& meshes() const { return meshes_; }
  [[nodiscard]] Meshes& meshes() { return meshes_; }

  [[nodiscard]] Sightline sightline(const Vec2& pixel) const;

  [[nodiscard]] Projected project(const Vec3& point) const;

  [[nodiscard]] std::optional<Hit> pick(const Vec2& pixel, const Query& query = {}) const;

  // The ray's direction must be unit.
  [[nodiscard]] std::optional<Hit> pick_ray(const Ray& ray, const Range& range = {},
                                            const Query& query = {}) const;

  // One hit for each object, nearest first.
  [[nodiscard]] std::optional<Buffer<Hit>> pick_all(const Vec2& pixel,
                                                    const Query& query = {}) const;

  // The nearest cube at each pixel: -1 and infinity on a miss.
  void pick_many(std::span<const Vec2> pixels, const Query& query, std::span<std::int32_t> ids,
                 std::span<double> distances) const;

  // In ascending order, the cubes with any part inside the frustum through a rectangle.
  [[nodiscard]] std::optional<Buffer<std::uint32_t>> pick_rect(const Vec2& corner,
                                                               const Vec2& opposite,
                                                               const Query& query = {}) const;

  // What is seen through the part of a rectangle that lies in the viewport, if any does.
  [[nodiscard]] std::optional<Frustum> frustum_through(const Vec2& corner,
                                                       const Vec2& opposite) const;

 private:
  Viewport viewport_;
  Camera camera_;
  Cubes cubes_;
  Meshes meshes_;
};

}  // namespace raypick
