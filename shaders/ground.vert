// A square under the scene. It is scenery: drawn first, behind everything, and never picked.

// Its centre, relative, and its radius.
uniform vec4 disc;

out vec2 uv;

void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = clip_from_relative * vec4(disc.xyz + disc.w * vec3(uv.x, 0.0, uv.y), 1.0);
  // Neither the near nor the far plane cuts it.
  gl_Position.z = 0.0;
}
