#pragma once

#include "render/picture.h"

namespace raypick {

// The uniform block in shaders/frame.glsl, which says what each member is.
struct FrameUniforms {
  glm::mat4 clip_from_relative;
  glm::vec4 eye_high;
  glm::vec4 eye_low;
  glm::vec4 viewer;
  glm::vec4 key_light;
  glm::vec4 fill_light;
  glm::vec4 fog_plane;
  glm::vec4 crowd_centre;
  glm::vec4 crowd_axes;
  Color background;
  Color ink;
  Color cube_color;
  Color spinner_color;
  Color ship_color;
  Color hit_color;
  glm::vec4 pixel_ratio_and_dark;

  bool operator==(const FrameUniforms&) const = default;
};

// From about fifty cubes to five thousand, a field becomes a crowd.
inline double crowding(const Extent& extent) {
  return glm::clamp((extent.field_radius - 18) / 50, 0.0, 1.0);
}

inline FrameUniforms frame_uniforms(const Picture& picture) {
  const Lens& lens = picture.scene.lens();
  const Extent& extent = picture.scene.extent();
  const Palette& palette = picture.palette;

  // The lights travel with the camera, so that any camera sees a well lit scene.
  const auto light = [&](double right, double up, double back) {
    return Vec4(unit(lens.right * right + lens.up * up - lens.forward * back), 0);
  };
  // Fog starts a little before the middle. A small scene seen from afar gets hardly any.
  const double middle = glm::dot(extent.centre - lens.origin, lens.forward);
  const double start = glm::max(middle - 0.3 * extent.radius, 0.0);
  const double span = glm::max(1.5 * extent.radius, 0.55 * std::abs(middle));

  const glm::vec3 eye_high = lens.origin;
  return {lens.clip_from_relative,
          glm::vec4(eye_high, 0),
          Vec4(lens.origin - Vec3(eye_high), 0),
          lens.orthographic ? Vec4(-lens.forward, 0) : Vec4(lens.eye - lens.origin, 1),
          light(-0.42, 0.75, 0.5),
          light(0.7, -0.1, 0.7),
          Vec4(lens.forward, -start) / span,
          Vec4(kFieldMiddle * extent.field_radius - lens.origin, crowding(extent)),
          Vec4(kFieldShape * extent.field_radius + 1.0, 0),
          palette.background,
          palette.ink,
          palette.cube,
          palette.spinner,
          palette.ship,
          palette.hit,
          Vec4(picture.pixels.y / picture.scene.picker().viewport().height, palette.dark, 0, 0)};
}

}  // namespace raypick
