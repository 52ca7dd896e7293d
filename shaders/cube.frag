// Whether each face shows the diagonal that splits it into two triangles.
#ifdef PLAIN
const bool diagonals = false;
#else
uniform bool diagonals;
#endif

in vec2 uv;
in vec4 face_color;
flat in vec4 edge_color;
flat in vec4 outline_color;
flat in vec3 edges;
out vec4 color;

void main() {
  vec3 lines = vec3(uv, uv.x - uv.y);
  vec3 dx = dFdx(lines);
  vec3 dy = dFdy(lines);
  vec3 per_pixel = sqrt(dx * dx + dy * dy) + 1e-9;
  vec3 pixels = vec3(1.0 - abs(uv), abs(lines.z)) / per_pixel;
  // Two faces share an inner edge, so each draws half of its width.
  bvec2 inner = equal(sign(uv), edges.xy);
  vec2 to_edge = mix(vec2(1e9), pixels.xy, inner);
  vec2 to_outline = mix(pixels.xy, vec2(1e9), inner);
  // On a cube a few pixels wide, full edges would leave no face.
  float room = clamp(0.16 / (min(per_pixel.x, per_pixel.y) * pixel_ratio) - 0.2, 0.1, 1.0);

  color = face_color;
  if (diagonals) color = mix(color, mix(outline_color, ink, 0.3), room * within(pixels.z, 0.5));
  color = mix(color, edge_color, room * within(min(to_edge.x, to_edge.y), 0.55));
  color = mix(color, outline_color, room * within(min(to_outline.x, to_outline.y), 0.9 + 0.5 * edges.z));
}
