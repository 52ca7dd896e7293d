// A box's soft shadow, straight down. Seen from above a box is a hexagon: the overlap of three
// strips, each parallel to one of its axes. Blurring the strips blurs the shadow.

// The ground's relative height, the shadow's strength, and how much of its box an object fills.
uniform vec4 finish;

out vec3 across;  // The signed distance from each strip's middle, in blur widths.
flat out vec4 strips;  // Their half widths, then the darkness.

// At right angles to an axis. An upright one has no strip of its own, and any direction serves.
vec2 normal_to(vec2 axis) {
  return normalize(vec2(-axis.y, axis.x) + 1e-5);
}

void main() {
  Box box = box_in(range.x + gl_InstanceID * range.y + gl_VertexID / 4);
  mat3x2 flat_axes = finish.z * mat3x2(box.axes[0].xz, box.axes[1].xz, box.axes[2].xz);
  vec2 reach = abs(flat_axes[0]) + abs(flat_axes[1]) + abs(flat_axes[2]);
  float size = 0.5 * (reach.x + reach.y) + 1e-20;
  float height = (box.centre.y - finish.x) / size;
  float blur = size * min(0.1 + 0.075 * max(height, 0.0), 1.5);

  vec2 offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0) * (reach + blur);
  vec2 position = box.centre.xz + offset;
  gl_Position = clip_from_relative * vec4(position.x, finish.x, position.y, 1.0);
  gl_Position.z = 0.0;

  mat3x2 normals = mat3x2(normal_to(flat_axes[0] / size), normal_to(flat_axes[1] / size),
                          normal_to(flat_axes[2] / size));
  across = offset * normals / blur;
  strips.xyz = (abs(flat_axes[0] * normals) + abs(flat_axes[1] * normals) + abs(flat_axes[2] * normals)) / blur;
  strips.w = mix(finish.y / (1.0 + 0.16 * height), 0.0, height < 0.0);
}
