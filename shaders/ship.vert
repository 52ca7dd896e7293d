uniform mat4x3 single;
// The emphasis, as for cubes; the engines' glow; unused; the ship's id, if drawing the id image.
uniform vec4 finish;

layout(location = 0) in vec4 position_and_paint;
layout(location = 1) in vec3 normal;

out vec3 corner;
flat out vec3 face_color;
flat out vec3 edge_color;

// In the order of ShipPaint in src/scene/ship_mesh.h.
vec3 paint(int which) {
  if (which == 0) return mix(vec3(0.8, 0.82, 0.87), vec3(0.87, 0.89, 0.93), dark);
  if (which == 1) return ship_color.rgb;
  if (which == 2) return vec3(0.13, 0.22, 0.36);
  return vec3(0.36, 0.4, 0.48);
}

void main() {
  gl_Position = clip_from_relative * vec4(single * vec4(position_and_paint.xyz, 1.0), 1.0);
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));

  int which = int(position_and_paint.w);
  vec3 base = paint(which);
  if (which < 2) base = mix(base, hit_color.rgb, finish.x * (which == 0 ? 0.5 : 0.15));
  face_color = lit(base, normalize(mat3(single) * normal));
  if (which == 4) face_color = mix(vec3(0.3, 0.7, 0.95), vec3(0.85, 0.98, 1.0), finish.y);
  edge_color = face_color * vec3(0.3, 0.33, 0.42);
  if (finish.w > 0.0) face_color = edge_color = id_color(int(finish.w)).rgb;
}
