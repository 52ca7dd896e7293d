// A box's soft shadow, straight down. Seen from above a box is a hexagon: the overlap of three
// strips, each parallel to one of its axes. Blurring the strips blurs the shadow.

// The ground's relative height, and the shadow's strength.
uniform vec4 finish;

out vec3 across;  // The signed distance from each strip's middle, in blur widths.
flat out vec4 strips;  // Their half widths, then the darkness.

void main() {
  Box box = this_box();
  mat3x2 flat_axes = mat3x2(box.axes[0].xz, box.axes[1].xz, box.axes[2].xz);
  vec2 reach = abs(flat_axes[0]) + abs(flat_axes[1]) + abs(flat_axes[2]);
  float size = 0.5 * (reach.x + reach.y) + 1e-20;
  float height = (box.centre.y - finish.x) / size;
  float blur = size * min(0.1 + 0.075 * max(height, 0.0), 1.5);

  vec2 offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (reach + blur);
  vec2 position = box.centre.xz + offset;
  gl_Position = clip_from_relative * vec4(position.x, finish.x, position.y, 1.0);
  gl_Position.z = 0.0;

  for (int i = 0; i < 3; ++i) {
    // An upright axis has no strip of its own, and any direction serves.
    vec2 normal = normalize(vec2(-flat_axes[i].y, flat_axes[i].x) / size + 1e-5);
    across[i] = dot(offset, normal) / blur;
    strips[i] = dot(abs(normal * flat_axes), vec3(1.0)) / blur;
  }
  strips.w = height < 0.0 ? 0.0 : finish.y / (1.0 + 0.16 * height);
}
