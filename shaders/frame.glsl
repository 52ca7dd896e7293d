// Put before every shader. Positions are world space less the eye's position ("relative"), so that
// single precision is enough however far the scene lies from the origin.
//
// Compiling is most of the wait for a first frame, and a software renderer pays for each uniform
// and each branch. So choices are written with mix(), and PLAIN leaves out what a few solid cubes
// do not need.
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
  vec4 crowd_centre;  // The ball that a field fills. w runs from 0 for a few cubes to 1 for thousands.
  vec4 crowd_axes;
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
  vec3 shade = color * mix(vec3(0.46, 0.5, 0.66), color, 0.42);
  vec3 light = mix(color, vec3(1.0, 0.99, 0.97), 0.5 - 0.14 * dark);
  vec3 result = mix(shade, color, smoothstep(-0.45, 0.65, key + 0.25 * fill));
  return mix(result, light, smoothstep(0.35, 1.05, key));
}

// The most that light may brighten an author's colour, which must still read as that colour.
vec3 brightest(vec3 color) {
  return 1.2 * color + 0.16;
}

// The colour that distance mixes into whatever is at p, and how much of it.
vec4 haze_at(vec3 p) {
  vec4 fog = vec4(background.rgb, 0.42 * clamp(dot(fog_plane, vec4(p, 1.0)), 0.0, 1.0));
#ifdef PLAIN
  return fog;
#else
  if (crowd_centre.w == 0.0) return fog;

  // Thousands of cubes would be a flat texture. They darken with the length of crowd that they are
  // seen through, and on the crowd's side away from the light, which gives it depth and a shape.
  vec3 inside = (p - crowd_centre.xyz) / crowd_axes.xyz;
  vec3 sight = toward_viewer(p);
  vec3 outward = normalize(sight) / crowd_axes.xyz;
  float a = dot(outward, outward);
  float b = dot(outward, inside);
  float path = (sqrt(max(b * b - a * (dot(inside, inside) - 1.0), 0.0)) - b) / a;
  path = max(viewer.w > 0.0 ? min(path, length(sight)) : path, 0.0);
  float away = smoothstep(-0.9, 0.5, -dot(normalize(inside / crowd_axes.xyz + 1e-9), key_light.xyz));
  float clear = exp(-path / 60.0) * (1.0 - 0.55 * away * min(dot(inside, inside), 1.0));
  vec3 deep = mix(cube_color.rgb * cube_color.rgb * vec3(0.3, 0.33, 0.48), background.rgb, dark);
  float gloom = 0.92 * (1.0 - clear) * crowd_centre.w;
  float mist = fog.a * (1.0 - crowd_centre.w) * (1.0 - gloom);
  return vec4(mix(deep, fog.rgb, mist / (gloom + mist + 1e-9)), gloom + mist);
#endif
}

// How much of a pixel lies within `width` CSS pixels of a line `pixels` device pixels away.
float within(float pixels, float width) {
  return clamp(width * pixel_ratio - pixels + 0.5, 0.0, 1.0);
}

// The id image stores id + 1, so that zero is the background.
vec4 id_color(int id) {
  return vec4((ivec3(id + 1) >> ivec3(0, 8, 16)) & 255, 255) / 255.0;
}
