// An author's meshes. Each instance is a box of boxes.glsl, with the geometry inside it.

// 1 if a triangle that winds anticlockwise on the screen faces the viewer, or else -1; 1 to draw
// front faces alone, -1 for back faces and 0 for both; 1 to show the triangles; 1 for the id image.
uniform vec4 finish;

layout(location = 0) in vec3 position;

out vec3 offset;
out vec3 corner;
out vec4 haze;
flat out vec4 paint;  // The colour, then how strongly the triangles' edges show.
flat out vec3 facing;  // finish.x; the winding that is drawn; and finish.w.

void main() {
  Box box = box_in(range.x + gl_InstanceID);
  offset = box.axes * position;
  gl_Position = clip_from_relative * vec4(box.centre + offset, 1.0);
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  float strong = emphasis(box.id);
  haze = strong > 0.0 ? vec4(0) : haze_at(box.centre + offset);
  paint = vec4(finish.w > 0.0 ? id_color(box.id).rgb : color_of(box), max(finish.z, 0.4 * strong));
  // A mirrored instance keeps its outside.
  facing = vec3(finish.x, finish.x * finish.y * (determinant(box.axes) < 0.0 ? -1.0 : 1.0), finish.w);
}
