// The sphere that fits inside a box, stretched with it. The box's faces are drawn, and the fragment
// shader casts a ray at the sphere: round at any size, for twelve vertices.

out vec3 local;
out vec3 local_direction;
flat out mat4x3 relative_from_local;
flat out vec4 paint;  // The colour, then the emphasis.
flat out vec4 haze;

void main() {
  Box box = this_box();
  Corner corner = this_corner(box);
  gl_Position = clip_position(corner);
  // The fragment shader gives the depth, so the far plane must not cut the box.
  gl_Position.z = 0.0;
  local = corner.local;
  local_direction = inverse(box.axes) * -toward_viewer(corner.position);
  relative_from_local = mat4x3(box.axes[0], box.axes[1], box.axes[2], box.centre);
  paint = vec4(color_of(box), emphasis(box.id));
  haze = haze_of(box);
}
