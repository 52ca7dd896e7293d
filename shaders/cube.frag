// Whether each face shows the diagonal that splits it into two triangles.
uniform bool diagonals;

in vec2 uv;
in vec4 face_color;
flat in vec4 edge_color;
flat in float edge_width;
out vec4 color;

void main() {
  vec3 lines = vec3(uv, uv.x - uv.y);
  vec3 dx = dFdx(lines);
  vec3 dy = dFdy(lines);
  vec3 per_pixel = sqrt(dx * dx + dy * dy) + 1e-9;
  vec3 pixels = vec3(1.0 - abs(uv), abs(lines.z)) / per_pixel;
  float edge = within(min(pixels.x, pixels.y), edge_width);
  if (diagonals) edge = max(edge, within(pixels.z, 0.55));
  // On a cube a few pixels wide, full edges would leave no face.
  edge *= clamp(0.16 / (min(per_pixel.x, per_pixel.y) * pixel_ratio) - 0.2, 0.15, 1.0);
  color = mix(face_color, edge_color, edge);
}
