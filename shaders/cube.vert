// Cubes and boxes. Faces are flat, so they are lit here and the fragment shader only adds edges.

// The opacity of faces and of edges; how far edges turn to ink; 1 to draw the id image.
uniform vec4 finish;

out vec2 uv;
out vec4 face_color;
flat out vec4 edge_color;
flat out float edge_width;

void main() {
  Box box = this_box();
  Corner corner = this_corner(box);
  gl_Position = clip_position(corner);
  uv = corner.uv;

  float strong = emphasis(box.id);
  float haze = strong > 0.0 ? 0.0 : fog(box.centre);
  vec3 base = color_of(box.id);
  vec3 face = lit(base, corner.normal);
  // A faint gradient toward the light keeps a large face from looking like paper.
  face *= 1.0 + 0.045 * dot(normalize(corner.position - box.centre), key_light.xyz);
  vec3 edge = mix(base, vec3(1.0), 0.72 - 0.27 * dark);
  edge = mix(edge, mix(base, ink.rgb, 0.4 - 0.4 * tint.a), finish.z);
  // Emphasis is a heavier outline as well as a colour.
  if (strong > 0.0) edge = mix(ink.rgb, base, 0.5 - 0.2 * strong);

  face_color = vec4(mix(face, background.rgb, haze), min(finish.x * (1.0 + 0.4 * strong), 1.0));
  edge_color = vec4(mix(edge, background.rgb, haze), min(finish.y * (1.0 + strong), 1.0));
  edge_width = 0.7 + 0.4 * strong;
  if (finish.w > 0.0) face_color = edge_color = id_color(box.id);
}
