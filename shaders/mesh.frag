in vec3 offset;
in vec3 corner;
in vec4 haze;
flat in vec4 paint;
flat in vec3 facing;
out vec4 color;

void main() {
  vec3 normal = facing.x * normalize(cross(normalize(dFdx(offset)), normalize(dFdy(offset))));
  vec3 per_pixel = fwidth(corner) + 1e-9;
  if ((gl_FrontFacing ? facing.y : -facing.y) < 0.0) discard;

  vec3 pixels = corner / per_pixel;
  // On triangles a few pixels wide, edges would leave no face.
  float room = clamp(1.3 - 3.0 * pixel_ratio * dot(per_pixel, vec3(1.0)), 0.0, 1.0);
  float edge = paint.a * room * within(min(min(pixels.x, pixels.y), pixels.z), 0.3);
  vec3 face = min(lit(paint.rgb, normal), brightest(paint.rgb)) * mix(vec3(1.0), vec3(0.3, 0.33, 0.42), edge);
  color = vec4(facing.z > 0.0 ? paint.rgb : mix(face, haze.rgb, haze.a), 1.0);
}
