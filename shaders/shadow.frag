in vec3 across;
flat in vec4 strips;
out vec4 color;

void main() {
  vec3 inside = smoothstep(-1.0, 1.0, strips.xyz - abs(across));
  color = vec4(background.rgb * vec3(0.2, 0.3, 0.55), inside.x * inside.y * inside.z * strips.w);
}
