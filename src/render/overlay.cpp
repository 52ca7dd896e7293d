#include "render/overlay.h"

#include <algorithm>

namespace raypick {
namespace {

// The cases of distance_outside() in shaders/overlay.frag. The first four match DotShape.
enum class Shape : std::uint8_t { kCapsule, kRing, kCross, kDiamond, kArrowhead, kCircle, kFill };

constexpr int kQuadCorners[] = {0, 1, 2, 2, 1, 3};

class Builder {
 public:
  Builder(const Scene& scene, std::vector<OverlayVertex>& vertices)
      : lens_(scene.lens()),
        half_size_(Vec2(scene.picker().viewport().width, scene.picker().viewport().height) / 2.0),
        vertices_(vertices) {}

  void line(const Annotation& style, const Vec3& from, const Vec3& to) {
    const Vec4 a = lifted(from, 2 + style.size);
    const Vec4 b = lifted(to, 2 + style.size);
    // Cut at the near plane, and well outside the picture, before dividing by w.
    Range kept{0, 1};
    for (const Vec4& plane : {Vec4(0, 0, 1, 1), Vec4(1, 0, 0, 2), Vec4(-1, 0, 0, 2),
                              Vec4(0, 1, 0, 2), Vec4(0, -1, 0, 2)}) {
      const double start = glm::dot(plane, a);
      const double end = glm::dot(plane, b);
      if (start < 0 && end < 0) return;
      if (start < 0) kept.near = std::max(kept.near, start / (start - end));
      if (end < 0) kept.far = std::min(kept.far, start / (start - end));
    }
    if (!(kept.near < kept.far) || style.size <= 0) return;

    const Vec3 start = on_screen(glm::mix(a, b, kept.near));
    Vec3 end = on_screen(glm::mix(a, b, kept.far));
    const double length = glm::length(Vec2(end - start));
    if (style.type == Annotation::Type::kArrow && kept.far == 1 && length > 2) {
      const double head = std::min(5 + 2.6 * style.size, 0.7 * length);
      const Vec3 neck = glm::mix(end, start, head / length);
      quad(style, Shape::kArrowhead, neck, end, 0.42 * head);
      end = neck;
    }
    quad(style, Shape::kCapsule, start, end, style.size / 2);
  }

  void dot(const Annotation& style) {
    const Vec4 clip = lifted(style.geometry[0], 3 * style.size);
    if (!(clip.w > 0 && clip.z >= -clip.w)) return;
    quad(style, static_cast<Shape>(style.shape), on_screen(clip), on_screen(clip), style.size);
  }

  void triangle(const Annotation& style) {
    for (int i = 0; i < 3; ++i) {
      vertices_.push_back(
          {lifted(style.geometry[i], 1), style.color, glm::vec4(0),
           glm::vec4(static_cast<int>(Shape::kFill), 0, style.behind, style.spread)});
    }
  }

  // A square in the circle's plane. The fragment shader finds the line in it.
  void circle(const Annotation& style) {
    for (const int corner : kQuadCorners) {
      const Vec2 at{corner >= 2 ? 1.5 : -1.5, corner % 2 == 0 ? -1.5 : 1.5};
      const Vec3 point = style.geometry[0] + style.geometry[1] * at.x + style.geometry[2] * at.y;
      vertices_.push_back(
          {lifted(point, 3), style.color, glm::vec4(at, 0, style.size / 2),
           glm::vec4(static_cast<int>(Shape::kCircle), 0, style.behind, style.spread)});
    }
  }

  void box_edges(const Annotation& style) {
    const Affine& box = style.geometry;
    for (int edge = 0; edge < 12; ++edge) {
      const int axis = edge / 4;
      const Vec3 middle = box[3] + box[(axis + 1) % 3] * (edge % 2 == 0 ? 1.0 : -1.0) +
                          box[(axis + 2) % 3] * (edge % 4 < 2 ? 1.0 : -1.0);
      line(style, middle - box[axis], middle + box[axis]);
    }
  }

 private:
  // In clip space, brought toward the viewer by some pixels' worth, so that a mark that lies on a
  // surface is not half buried in it.
  [[nodiscard]] Vec4 lifted(const Vec3& point, double pixels) const {
    const double lift = std::max(lens_.height_at(point), 0.0) * pixels / (2 * half_size_.y);
    return lens_.clip(point + lens_.toward_viewer(point) * lift);
  }

  // CSS pixels from the middle, and depth. Marks beyond the far plane are still drawn.
  [[nodiscard]] Vec3 on_screen(const Vec4& clip) const {
    return {Vec2(clip) / clip.w * half_size_, std::clamp(clip.z / clip.w, -0.999999, 0.999999)};
  }

  // Two triangles that cover a shape, with room for its soft edge.
  void quad(const Annotation& style, Shape shape, const Vec3& from, const Vec3& to, double radius) {
    const double length = glm::length(Vec2(to - from));
    const Vec2 along = length > 1e-6 ? Vec2(to - from) / length : Vec2(1, 0);
    const Vec2 across{-along.y, along.x};
    const double margin = 1.25 * radius + style.spread + 1.5;
    const double dash = style.dashed ? 7 + 2.5 * style.size : 0;
    for (const int corner : kQuadCorners) {
      const bool at_end = corner >= 2;
      const Vec2 offset{at_end ? length + margin : -margin, corner % 2 == 0 ? -margin : margin};
      const Vec2 position = (Vec2(from) + along * offset.x + across * offset.y) / half_size_;
      vertices_.push_back({glm::vec4(position, at_end ? to.z : from.z, 1), style.color,
                           glm::vec4(offset, length, radius),
                           glm::vec4(static_cast<int>(shape), dash, style.behind, style.spread)});
    }
  }

  const Lens& lens_;
  Vec2 half_size_;
  std::vector<OverlayVertex>& vertices_;
};

}  // namespace

std::vector<OverlayVertex> overlay_triangles(const Picture& picture) {
  using Type = Annotation::Type;
  std::vector<OverlayVertex> vertices;
  Builder builder(picture.scene, vertices);
  for (const Annotation& annotation : picture.annotations) {
    if (annotation.type == Type::kLine || annotation.type == Type::kArrow) {
      builder.line(annotation, annotation.geometry[0], annotation.geometry[1]);
    }
    if (annotation.type == Type::kDot) builder.dot(annotation);
    if (annotation.type == Type::kTriangle) builder.triangle(annotation);
    if (annotation.type == Type::kCircle) builder.circle(annotation);
    if (annotation.type == Type::kBox) builder.box_edges(annotation);
  }
  return vertices;
}

}  // namespace raypick
