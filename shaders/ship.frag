// Whether every triangle's edges show, and not only the creases.
uniform bool diagonals;

in vec3 corner;
flat in vec3 face_color;
flat in vec3 edge_color;
out vec4 color;

void main() {
  vec3 pixels = corner / (fwidth(corner) + 1e-9);
  float nearest = min(min(pixels.x, pixels.y), mix(1e9, pixels.z, diagonals));
  color = vec4(mix(face_color, edge_color, within(nearest, 0.3) * mix(0.3, 0.8, diagonals)), 1.0);
}
