// The opacity of the surface and of the outline.
uniform vec4 finish;

in vec3 local;
in vec3 local_direction;
flat in mat4x3 relative_from_local;
flat in vec4 paint;
flat in vec4 haze;
out vec4 color;

void main() {
  vec3 direction = normalize(local_direction);
  vec3 closest = local - direction * dot(local, direction);
  float miss = length(closest);
  float pixels_inside = (1.0 - miss) / (length(vec2(dFdx(miss), dFdy(miss))) + 1e-9);
  if (pixels_inside < -0.5) discard;

  float half_chord = sqrt(max(1.0 - miss * miss, 0.0));
  vec3 point = closest - direction * half_chord;
  vec4 clip = clip_from_relative * vec4(relative_from_local * vec4(point, 1.0), 1.0);
  gl_FragDepth = clip.w > 0.0 ? 0.5 + 0.5 * clip.z / clip.w : 0.0;

  vec3 normal = normalize(mat3(relative_from_local) * point);
  // Like a soap bubble, it is clearest where it is seen straight on.
  float rim = (1.0 - half_chord) * (1.0 - half_chord);
  vec4 surface = vec4(lit(paint.rgb, normal), min(finish.x * (1.0 + 3.5 * rim), 1.0));
  vec4 outline = vec4(mix(paint.rgb, ink.rgb, paint.a > 0.0 ? 0.7 : 0.25), 1.0);
  outline = mix(surface, outline, min(finish.y * (1.0 + paint.a), 1.0));
  color = mix(surface, outline, within(pixels_inside, 1.0 + 0.4 * paint.a));
  color = vec4(mix(color.rgb, haze.rgb, haze.a), color.a * min(pixels_inside + 0.5, 1.0));
}
