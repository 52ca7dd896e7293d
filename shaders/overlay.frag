// Each shape is a signed distance in CSS pixels, which gives it a smooth edge at any pixel ratio.

in vec2 pixel;  // From the shape's start, x along it.
flat in vec4 outline;  // Length, radius, kind (Shape in src/render/overlay.h), dash period.
flat in vec4 paint;
flat in float spread;
out vec4 color;

float distance_outside(int kind, float span, float radius, float per_pixel) {
  vec2 a = abs(pixel);
  if (kind == 0) {
    float along = max(-pixel.x, pixel.x - span);
    float dash = outline.w;
    if (dash > 0.0) along = max(along, abs(mod(pixel.x, dash) - 0.5 * dash) - 0.2 * dash);
    return length(vec2(max(along, 0.0), a.y)) - radius;
  }
  if (kind == 1) return abs(length(a) - radius + 1.0) - 1.0;
  if (kind == 2) return max(abs(a.x - a.y) * 0.707 - 1.1, (a.x + a.y) * 0.707 - radius * 1.2);
  if (kind == 3) return (a.x + a.y - radius * 1.25) * 0.707;
  if (kind == 4) {
    float side = dot(vec2(pixel.x - span, a.y), normalize(vec2(radius, span)));
    return max(side, max(-pixel.x, pixel.x - span));
  }
  if (kind == 5) return abs(length(a) - 1.0) / per_pixel - radius;
  return -1.0;
}

void main() {
  // A circle lies in the scene, and `pixel` is then in its radii.
  float from_centre = length(pixel);
  float per_pixel = pixel_ratio * length(vec2(dFdx(from_centre), dFdy(from_centre))) + 1e-9;
  float outside = distance_outside(int(outline.z), outline.x, outline.y, per_pixel) - spread;
  color = vec4(paint.rgb, paint.a * clamp(0.5 - outside * pixel_ratio, 0.0, 1.0));
}
