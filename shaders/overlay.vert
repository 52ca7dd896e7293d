// Lines, dots and flat fills. src/render/overlay.cpp has already projected them.

// Whether this pass draws the parts that solid things hide.
uniform bool hidden;

layout(location = 0) in vec4 clip_position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 shape;
layout(location = 3) in vec4 style;

out vec2 pixel;
flat out vec4 outline;
flat out vec4 paint;
flat out float spread;

void main() {
  gl_Position = clip_position;
  pixel = shape.xy;
  outline = vec4(shape.zw, style.xy);
  spread = style.w;
  paint = vec4(color.rgb, color.a * (hidden ? style.z : 1.0));
}
