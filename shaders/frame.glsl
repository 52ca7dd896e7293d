// Put before every shader. Positions are world space less the eye's position ("relative"), so that
// single precision is enough however far the scene lies from the origin.
precision highp float;
precision highp int;

// Mirrors FrameUniforms in src/render/frame_uniforms.h.
layout(std140) uniform Frame {
  mat4 clip_from_relative;
  vec4 eye_high;  // The eye's position, as the sum of two floats.
  vec4 eye_low;
  vec4 viewer;  // Where rays come from: a point (w = 1), or a direction if orthographic (w = 0).
  vec4 key_light;
  vec4 fill_light;
  vec4 fog_plane;  // dot(fog_plane, vec4(p, 1)) runs from 0 at the scene's front to 1 at its back.
  vec4 background;
  vec4 ink;
  vec4 cube_color;
  vec4 spinner_color;
  vec4 ship_color;
  vec4 hit_color;
  float pixel_ratio;
  float dark;
};

vec3 toward_viewer(vec3 p) {
  return viewer.xyz - viewer.w * p;
}

// A warm key light and a cool fill. Shade deepens the colour instead of greying it.
vec3 lit(vec3 color, vec3 normal) {
  float key = dot(normal, key_light.xyz);
  float fill = max(dot(normal, fill_light.xyz), 0.0);
  vec3 shade = color * mix(vec3(0.5, 0.52, 0.62), color, 0.38);
  vec3 light = mix(color, vec3(1.0, 0.99, 0.96), 0.5 - 0.2 * dark);
  vec3 result = mix(shade, color, smoothstep(-0.55, 0.6, key + 0.3 * fill));
  return mix(result, light, smoothstep(0.35, 1.05, key));
}

float fog(vec3 p) {
  return 0.5 * clamp(dot(fog_plane, vec4(p, 1.0)), 0.0, 1.0);
}

// How much of a pixel lies within `width` CSS pixels of a line `pixels` device pixels away.
float within(float pixels, float width) {
  return clamp(width * pixel_ratio - pixels + 0.5, 0.0, 1.0);
}

// The id image stores id + 1, so that zero is the background.
vec4 id_color(int id) {
  return vec4((ivec3(id + 1) >> ivec3(0, 8, 16)) & 255, 255) / 255.0;
}
