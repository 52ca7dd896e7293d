// Whether the triangles' edges show.
uniform bool diagonals;

in vec3 corner;
flat in vec3 face_color;
flat in vec3 edge_color;
out vec4 color;

void main() {
  vec3 pixels = corner / (fwidth(corner) + 1e-9);
  float edge = within(min(pixels.x, min(pixels.y, pixels.z)), 0.35);
  color = vec4(mix(face_color, edge_color, diagonals ? edge : 0.0), 1.0);
}
