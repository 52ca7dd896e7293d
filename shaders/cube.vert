// Cubes and boxes. Faces are flat, so they are lit here and the fragment shader only adds edges.

// The opacity of faces and of edges; how far edges turn to ink; 1 to draw the id image.
#ifdef PLAIN
const vec4 finish = vec4(1, 1, 0, 0);
#else
uniform vec4 finish;
#endif

out vec2 uv;
out vec4 face_color;
flat out vec4 edge_color;
flat out vec4 outline_color;
flat out vec3 edges;  // Corner.inner, then the emphasis.

void main() {
  Box box = this_box();
  Corner corner = this_corner(box);
  gl_Position = clip_position(corner);
  uv = corner.uv;

  float strong = emphasis(box.id);
  vec4 haze = haze_of(box);
  vec3 base = color_of(box);
  vec3 face = min(lit(base, corner.normal), brightest(base) + 1.0 - box.color.a);
  // A faint gradient toward the light keeps a large face from looking like paper.
  face *= 1.0 + 0.045 * dot(normalize(corner.position - box.centre), key_light.xyz);
  // Edges between two faces catch the light. On a pale background the silhouette is darker instead.
  vec3 edge = mix(base, vec3(1.0), 0.75 - 0.2 * dark);
  vec3 outline = mix(base * mix(base, vec3(0.7, 0.74, 0.85), 0.5), mix(base, edge, 0.6), dark);
  vec3 wire = mix(base, ink.rgb, 0.4 - 0.4 * tint.a);
  edge = mix(edge, wire, finish.z);
  outline = mix(outline, wire, finish.z);
  // Emphasis is a heavier outline as well as a colour.
  outline = mix(outline, mix(ink.rgb, base, 0.5 - 0.22 * strong), bvec3(strong > 0.0));

  float opacity = min(finish.y * (1.0 + strong), 1.0);
  face_color = vec4(mix(face, haze.rgb, haze.a), min(finish.x * (1.0 + 0.4 * strong), 1.0));
  edge_color = vec4(mix(edge, haze.rgb, haze.a), opacity);
  outline_color = vec4(mix(outline, haze.rgb, haze.a), opacity);
  edges = vec3(corner.inner, strong);
  if (finish.w > 0.0) face_color = edge_color = outline_color = id_color(box.id);
}
