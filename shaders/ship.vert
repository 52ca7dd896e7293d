uniform mat4x3 single;
// The emphasis, as for cubes; the engines' glow; unused; the ship's id, if drawing the id image.
uniform vec4 finish;

layout(location = 0) in vec4 position_and_paint;
layout(location = 1) in vec3 normal;

out vec3 corner;
flat out vec3 face_color;
flat out vec3 edge_color;

void main() {
  gl_Position = clip_from_relative * vec4(single * vec4(position_and_paint.xyz, 1.0), 1.0);
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));

  // In the order of ShipPaint in src/scene/ship_mesh.h. The fifth is the engines' glow.
  vec4 paint = vec4(equal(vec4(position_and_paint.w), vec4(0, 1, 2, 3)));
  vec3 hull = mix(vec3(0.8, 0.82, 0.87), vec3(0.87, 0.89, 0.93), dark);
  vec3 base = mat4x3(hull, ship_color.rgb, vec3(0.13, 0.22, 0.36), vec3(0.36, 0.4, 0.48)) * paint;
  base = mix(base, hit_color.rgb, finish.x * dot(paint.xy, vec2(0.5, 0.15)));
  vec3 glow = mix(vec3(0.3, 0.7, 0.95), vec3(0.85, 0.98, 1.0), finish.y);
  face_color = mix(lit(base, normalize(mat3(single) * normal)), glow, bvec3(position_and_paint.w == 4.0));
  edge_color = face_color * vec3(0.3, 0.33, 0.42);
  if (finish.w > 0.0) face_color = edge_color = id_color(int(finish.w)).rgb;
}
