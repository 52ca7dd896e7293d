// Grid cells per radius, and the ground's opacity.
uniform vec4 finish;

in vec2 uv;
out vec4 color;

void main() {
  vec2 cell = uv * finish.x;
  vec2 per_pixel = fwidth(cell);
  vec2 pixels = abs(fract(cell + 0.5) - 0.5) / per_pixel;
  // Lines fade before they crowd into moiré.
  vec2 lines = clamp(0.5 * pixel_ratio + 0.5 - pixels, 0.0, 1.0) *
               clamp(1.2 - 6.0 * pixel_ratio * per_pixel, 0.0, 1.0);
  float fade = max(1.0 - dot(uv, uv), 0.0);
  // A pool of light, so that shadows show on a dark background too.
  vec3 pool = mix(mix(background.rgb, vec3(1.0), 0.75), mix(background.rgb, cube_color.rgb, 0.2), dark);
  vec3 ground = mix(pool, cube_color.rgb, max(lines.x, lines.y) * (0.45 - 0.13 * dark));
  color = vec4(mix(background.rgb, ground, fade * fade * finish.y), 1.0);
}
