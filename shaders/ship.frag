// Whether every triangle's edges show, and not only the creases.
uniform bool diagonals;

in vec3 corner;
flat in vec3 face_color;
flat in vec3 edge_color;
out vec4 color;

void main() {
  vec3 pixels = corner / (fwidth(corner) + 1e-9);
  float nearest = min(min(pixels.x, pixels.y), diagonals ? pixels.z : 1e9);
  color = vec4(mix(face_color, edge_color, within(nearest, 0.3) * (diagonals ? 0.8 : 0.3)), 1.0);
}
