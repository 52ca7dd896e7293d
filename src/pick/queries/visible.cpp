// Every answer comes from Picker::pick(), so the two cannot disagree. A depth buffer only spares
// the picks that would tell nothing new. The scene is drawn into it, nearest first and without the
// boxes that are already hidden. Then each object is drawn again, and picked wherever it may show,
// until one pick gives it.
#include "pick/queries/visible.h"

#include "pick/queries/depth_buffer.h"
#include "pick/queries/drawn.h"
#include "pick/queries/screen.h"
#include "pick/queries/shell.h"

namespace raypick {
namespace {

// The pixels of a region, whose centres are `first` plus whole numbers.
struct Grid {
  Vec2 first;
  Vec2 middle;  // From the first.
};

// The way from some space to the grid. It goes through "seen" space, where z is depth, and x and y
// are pixels from the grid's middle: as they stand for an orthographic camera, and otherwise over
// z.
struct View {
  Affine seen{1};
  Vec3 error{0};  // Of a point in seen space, here or in a pick.
  Planes planes;  // The near, far and clip planes that cut anything, in the space it starts from.
  // Half a line's or a point's size is the greater of these. The second is seen at a depth of 1.
  double pixels_radius = 0;
  double seen_radius = 0;
};

class Search {
 public:
  Search(const Picker& picker, const Grid& grid, const Query& query, DepthBuffer& buffer)
      : picker_(picker),
        query_(query),
        grid_(grid),
        screen_(picker, grid.first + grid.middle),
        buffer_(buffer),
        is_orthographic_(screen_.is_orthographic()),
        axes_(seen(Affine(1))) {
    const Frustum frustum = picker.camera().frustum();
    planes_.add(std::span(frustum).last(2));
    planes_.add(query.clip);
    // Spheres have no faces to draw, and a pick cuts lines at a depth even if the near plane leans.
    // A view matrix in single precision leans a little.
    const Vec3 ahead = unit({axes_[0].z, axes_[1].z, axes_[2].z});
    const bool leans = largest_magnitude(glm::cross(ahead, frustum[4].normal)) > kSingleRounding ||
                       largest_magnitude(glm::cross(ahead, frustum[5].normal)) > kSingleRounding;
    is_unreliable_ = is_sphere(query.test) ||
                     (leans && (picker.meshes().styles().thin_meshes > 0 || query.take_over));
    const Range range = picker.sightline(grid.first).range;
    depth_span_ = is_orthographic_ ? range.far - range.near
                                   : 1 / std::abs(picker.camera().clip_from_view()[3][2]);
  }

  void run(const Lasso* lasso, FunctionRef<void(const Hit&)> report) {
    const auto probe = [&](int column, int row) {
      const Vec2 pixel = grid_.first + Vec2(column, row);
      if (lasso != nullptr && !lasso->touches({&pixel, 1})) return true;
      std::optional<Hit> hit = picker_.pick(pixel, query_);
      if (query_.take_over) {
        const bool is_tied = hit && keep_last_drawn(picker_, pixel, query_, *hit) > 1;
        if (query_.take_over(pixel, is_tied ? hit : std::nullopt)) return true;
      }
      if (hit) report(*hit);
      if (!hit || hit->object() != object_) return true;
      if (query_.primitives && object_.kind == Kind::kMesh) return hit->triangle != primitive_;
      limit_ = Measure::kStop;
      return false;
    };
    buffer_.probe = probe;
    // `accept` can open a hole in anything, so nothing is sure to hide what is behind it.
    // A renderer says which meshes have holes.
    if (!query_.accept || query_.take_over) draw_scene();
    buffer_.is_probing = true;
    draw_scene();
    if (is_unreliable_ || query_.radius > 0) buffer_.probe_rest(is_unreliable_);
  }

 private:
  [[nodiscard]] double clip_w() const {
    return is_orthographic_ ? screen_.homogeneous(screen_.eye()).z : 1;
  }

  [[nodiscard]] Affine seen(const Affine& matrix) const {
    Affine result = screen_.homogeneous(matrix);
    for (int i = 0; is_orthographic_ && i < 4; ++i) {
      const Vec3 column = i < 3 ? matrix[i] : matrix[i] - screen_.eye();
      result[i] = {Vec2(result[i]) / clip_w(), glm::dot(column, screen_.sight(column))};
    }
    return result;
  }

  // For what lies in `bounds`, and has no coordinate over `magnitude` before `matrix` places it.
  void aim(View& view, const Affine& matrix, double magnitude, const Affine& bounds,
           const Vec3& sizes) const {
    const double error =
        8 * kRounding * largest_magnitude(absolute(screen_.eye()) + absolute(matrix[3])) +
        2 * kTie * magnitude * largest_magnitude(half_extent(matrix));
    view.seen = seen(matrix);
    view.error = half_extent(axes_) * error + 1e-30;
    view.planes.clear();
    for (Plane plane : std::span<const Plane>(planes_)) {
      plane.offset += buffer_.is_probing ? error : -error;
      if (overlap({&plane, 1}, bounds) != Overlap::kInside)
        view.planes.add(plane_before(matrix, plane));
    }
    const double focal_length =
        std::abs(picker_.camera().clip_from_view()[1][1]) * picker_.viewport().height / 2;
    view.pixels_radius = sizes.x / 2;
    view.seen_radius = max(sizes.y, sizes.z * focal_length) / (2 * clip_w());
  }

  [[nodiscard]] double scale_at(double depth) const { return is_orthographic_ ? 1 : 1 / depth; }
  [[nodiscard]] double nearness_at(double depth) const {
    return is_orthographic_ ? -depth : 1 / depth;
  }

  // For points that are no nearer than `depth`. The constant covers a pick's own rounding.
  [[nodiscard]] DepthBuffer::Error error_at(const View& view, double depth) const {
    const double scale = scale_at(depth);
    const double swing = is_orthographic_ ? 0 : (grid_.middle.x + grid_.middle.y) * view.error.z;
    return {1e-5 + (view.error.x + view.error.y + swing) * scale, 2 * view.error.z * scale * scale};
  }

  // A box's least depth, unless all of it is hidden or misses every pixel's centre.
  [[nodiscard]] double bound(const View& view, const Affine& own) const {
    if (is_unreliable_ || overlap(view.planes, own) == Overlap::kOutside) return Measure::kOutside;
    const Affine box = compose(view.seen, own);
    const Vec3 half = half_extent(box) + view.error;
    const double depth = box[3].z - half.z;
    if (!is_orthographic_ && depth <= 0) {
      // It reaches behind the eye, and so has no picture.
      const Vec2 clearance = Vec2(absolute(box[3]) - half) - view.seen_radius -
                             (grid_.middle + view.pixels_radius + 1.0) * (box[3].z + half.z);
      return max(clearance.x, clearance.y) > 0 ? Measure::kOutside : depth;
    }
    const Vec2 centre = Vec2(box[3]) * scale_at(box[3].z);
    const Vec2 lean = is_orthographic_ ? Vec2(0) : centre;
    const Vec2 size{reach_along(box, {1, 0, -lean.x}), reach_along(box, {0, 1, -lean.y})};
    const Vec2 reach = size * scale_at(depth) + error_at(view, depth).pixels +
                       max(view.pixels_radius, view.seen_radius * scale_at(depth));
    const Vec2 at = centre + grid_.middle;
    return buffer_.may_show(at - reach, at + reach, nearness_at(depth)) ? depth : Measure::kOutside;
  }

  static Vec3 at_least(Vec3 sizes) { return {max(sizes.x, kLeastSize), sizes.y, sizes.z}; }

  // With the query's near and far. kPartial is also the answer when in doubt.
  [[nodiscard]] Overlap overlap_with_range(const Shape& shape) const {
    const auto [near, far] = query_.range;
    if (far == kInfinity && near <= (is_orthographic_ ? -kInfinity : 0)) return Overlap::kInside;
    if (is_orthographic_ || shape.is_thin()) return Overlap::kPartial;
    return Shell{screen_.eye(), query_.range}.overlap(shape.bounds());
  }

  void draw_scene() {
    View world;
    picker_.for_each_store(query_, [&](const Objects& store) {
      const StyleBounds& styles = picker_.meshes().styles();
      const bool has_thin = store.kind() == Kind::kMesh && styles.thin_meshes > 0;
      // The boxes of objects are padded for their own rounding.
      aim(world, Affine(1), 0, store.extent(query_.test),
          has_thin ? at_least(styles.sizes) : Vec3(0));
      const auto measure = [&](const Affine& box) { return bound(world, box); };
      const double limit = kInfinity;
      store.search({measure, limit}, {query_.test}, [&](std::uint32_t item) {
        if (!store.is_pickable(item)) return;
        object_ = store.object(item);
        const Shape shape = store.shape(item, query_.test);
        const Overlap in_range = overlap_with_range(shape);
        if (in_range >= (buffer_.is_probing ? Overlap::kPartial : Overlap::kInside))
          draw_object(shape, store.side(item, query_));
      });
    });
  }

  void draw_object(const Shape& shape, Side side) {
    const Geometry* const geometry = shape.geometry;
    if (geometry != nullptr && shape.style->has_holes && !buffer_.is_probing) return;
    aim(view_, shape.matrix, geometry != nullptr ? geometry->magnitude() : 1, shape.bounds(),
        shape.is_thin() ? at_least(shape.style->sizes()) : Vec3(0));
    const bool is_mirrored = (determinant(axes_) < 0) == (determinant(shape.matrix) < 0);
    side_ = is_mirrored ? opposite(side) : side;
    offset_ = geometry == nullptr || buffer_.is_probing ? Vec2(0) : glm::abs(shape.style->offset);
    const auto filter = [&] {
      if (!query_.filter(object_)) limit_ = Measure::kStop;
      return limit_ != Measure::kStop;
    };
    buffer_.filter = {};
    if (query_.filter) buffer_.filter = filter;
    limit_ = kInfinity;
    if (geometry == nullptr) {
      for (int face = 0; face < kCubeFaces; ++face) draw(face_corners(face));
      return;
    }
    const Vectors& positions = geometry->primitives().positions;
    const unsigned count = corner_count(geometry->primitive());
    const auto measure = [&](const Affine& box) { return bound(view_, box); };
    geometry->tree().search({measure, limit_}, {}, [&](std::uint32_t item) {
      const Packet& packet = geometry->packets()[item];
      for (unsigned lane = 0; lane < 4; ++lane) {
        const Quad quad = packet.quad(lane);
        for (unsigned half = 0; half < quad.size(); ++half) {
          Triangle corners;
          for (unsigned i = 0; i < count; ++i)
            corners[i] = positions[packet.vertex(lane, i ^ (3 * half))];
          primitive_ = geometry->given_index(quad.triangle(half));
          draw({corners.data(), count});
        }
      }
    });
  }

  // A flat, convex face of the object, or a segment or a point.
  void draw(std::span<const Vec3> corners) {
    if (view_.planes.empty()) return draw_uncut(corners, corners.size());
    draw_uncut(Polygon(corners, view_.planes).corners(), corners.size());
  }

  void draw_uncut(std::span<const Vec3> corners, std::size_t count_before_cuts) {
    if (corners.empty() || limit_ == Measure::kStop) return;
    Polygon::Corners points;
    Range depths{kInfinity, -kInfinity};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 point = transform_point(view_.seen, corners[i]);
      const double scale = scale_at(point.z);
      depths = {min(depths.near, point.z), max(depths.far, point.z)};
      points[i] = {Vec2(point) * scale + grid_.middle, is_orthographic_ ? -point.z : scale};
    }
    // So far from the origin that rounding takes it from the near plane to the eye.
    if (!is_orthographic_ && depths.near <= 2 * view_.error.z) {
      is_unreliable_ = true;
      return;
    }
    DepthBuffer::Error error = error_at(view_, depths.near);
    if (count_before_cuts >= 3) {
      // No less than polygon_offset() takes off its nearness.
      const double most =
          max(std::abs(nearness_at(depths.near)), std::abs(nearness_at(depths.far)));
      error.slopes = offset_.x;
      if (offset_.y > 0) error.nearness += offset_.y * 2 * kLevel * (depth_span_ + most);
      for (std::size_t i = 2; i < corners.size() && limit_ != Measure::kStop; ++i)
        buffer_.draw_triangle(points[0], points[i - 1], points[i], side_, error);
      return;
    }
    // What is left of a segment may repeat its ends.
    std::size_t end = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      if (largest_magnitude(corners[i] - corners[0]) > largest_magnitude(corners[end] - corners[0]))
        end = i;
    }
    const double scale = scale_at(buffer_.is_probing ? depths.near : depths.far);
    buffer_.draw_thin(points[0], points[end], count_before_cuts == 1,
                      max(view_.pixels_radius, view_.seen_radius * scale), error);
  }

  const Picker& picker_;
  const Query& query_;
  Grid grid_;
  Screen screen_;
  DepthBuffer& buffer_;
  bool is_orthographic_;
  Affine axes_;                 // From the world to seen space.
  Planes planes_;               // The near, far and clip planes.
  double depth_span_ = 0;       // At least the nearness in one unit of clip space's depth.
  bool is_unreliable_ = false;  // Then every pixel is picked.

  // What is being drawn.
  Object object_;
  std::uint32_t primitive_ = 0;
  View view_;
  Vec2 offset_{0};            // The polygon offset by which an occluder recedes.
  Side side_ = Side::kBoth;   // As the buffer tells sides apart.
  double limit_ = kInfinity;  // Measure::kStop once the rest of it is of no use.
};

}  // namespace

bool find_visible(const Picker& picker, const Vec2& low, const Vec2& high, const Lasso* lasso,
                  const Query& query, FunctionRef<void(const Hit&)> report) {
  const Viewport& viewport = picker.viewport();
  const Vec2 first = glm::ceil(glm::max(low, viewport.pixel_at({-1, 1})) - 0.5);
  const Vec2 end = glm::min(glm::floor(high + 0.5), glm::ceil(viewport.pixel_at({1, -1}) - 0.5));
  const Vec2 size = end - first;
  if (size.x <= 0 || size.y <= 0) return true;
  DepthBuffer buffer;
  if (size.x * size.y > kMaxVisiblePixels ||
      !buffer.allocate(static_cast<int>(size.x), static_cast<int>(size.y))) {
    return false;
  }
  Search(picker, {first + 0.5, (size - 1.0) / 2.0}, query, buffer).run(lasso, report);
  return true;
}

}  // namespace raypick
