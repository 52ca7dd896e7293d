// A region's `visible` against a pick at every pixel, and its `primitives` against each one alone.
#include <map>
#include <set>

#include "instances.h"

namespace raypick {
namespace {

using Found = std::map<Object, std::set<std::uint32_t>>;

constexpr Viewport kSmall{3.25, -2, 48, 36};

Found select(const Picker& picker, std::span<const Vec2> points, const Query& query) {
  const Selection selection = picker.pick_region(points, query).value();
  Found found;
  for (const std::uint32_t id : selection.cubes) found[{Kind::kCube, id}];
  const std::uint32_t* first = selection.primitives.begin();
  for (std::size_t i = 0; i < selection.meshes.size(); ++i) {
    const std::uint32_t* const end =
        query.primitives ? selection.primitives.begin() + selection.ends[i] : first;
    EXPECT_EQ(std::adjacent_find(first, end, std::greater_equal()), end);
    found[selection.meshes[i]].insert(std::exchange(first, end), end);
  }
  return found;
}

// By the even-odd rule. No random outline passes through a pixel's centre.
bool is_inside(std::span<const Vec2> points, const Vec2& at) {
  if (points.size() == 2)
    return glm::clamp(at, glm::min(points[0], points[1]), glm::max(points[0], points[1])) == at;
  bool inside = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2& a = points[i];
    const Vec2& b = points[(i + 1) % points.size()];
    inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y);
  }
  return inside;
}

Found pick_each_pixel(const Picker& picker, std::span<const Vec2> points, const Query& query) {
  Found found;
  const Vec2 end = picker.viewport().pixel_at({1, -1});
  for (int row = -3; row < end.y + 1; ++row) {
    for (int column = -1; column < end.x + 1; ++column) {
      const Vec2 pixel = Vec2(column, row) + 0.5;
      const auto hit = is_inside(points, pixel) ? picker.pick(pixel, query) : std::nullopt;
      if (!hit) continue;
      std::set<std::uint32_t>& primitives = found[hit->object()];
      if (query.primitives && hit->kind == Kind::kMesh) primitives.insert(hit->triangle);
    }
  }
  return found;
}

void add(Picker& picker, const std::vector<Vec3>& corners, Primitive primitive,
         MeshChanges settings) {
  EXPECT_TRUE(
      picker.meshes().add(Primitives::from(corners, {}, primitive).value(), std::move(settings)));
}

// Cubes, triangles, lines and points, some of which lie in one another and so tie.
Picker scene(Random& random, const Vec3& site) {
  const auto place = [&](double scale) {
    return compose(cube_at(site + random.vector(6), scale), random.cube(0));
  };
  Picker picker;
  picker.set_viewport(kSmall);
  std::vector<Affine> cubes(14);
  for (Affine& cube : cubes) cube = place(random.between(0.05, 1));
  cubes.push_back(cubes[0]);
  EXPECT_TRUE(picker.set_cubes(cubes));
  picker.cubes().set_pickable(1, false);
  add_instances(picker, random.cubes(8, 5), place(0.6));
  for (int i = 0; i < 5; ++i) {
    const Affine flat = aligned_box(Vec3(0), {1, 1, i == 0 ? 0 : 1});
    const Affine matrix = compose(place(random.between(0.3, 3)), flat);
    add(picker, ball_corners(i % 3), Primitive::kTriangles,
        {.matrix = matrix, .side = static_cast<Side>(random.below(3))});
    if (i % 2 == 0 || random.below(4) == 0) continue;
    const auto sizing = static_cast<Sizing>(random.below(3));
    const double size = random.between(0, std::array{5.0, 40.0, 1.0}[static_cast<int>(sizing)]);
    add(picker, ball_corners(1), i == 1 ? Primitive::kLines : Primitive::kPoints,
        {.matrix = matrix, .style = Style{size, sizing}});
  }

  const CameraDescription description{
      .position = site + unit(random.vector(1)) * random.between(1, 16),
      .target = site + random.vector(1),
      .up = random.vector(1),
      .fov = random.between(20, 120),
      .near = random.below(2) == 0 ? 0.1 : 3,
      .far = random.below(3) == 0 ? 14 : kInfinity,
      .orthographic_height = random.below(4) == 0 ? 14.0 : 0,
      .handedness = static_cast<Handedness>(random.below(2))};
  Camera camera = Camera::from_description(description, kSmall.aspect()).value();
  if (random.below(4) == 0) {
    // Off centre, mirrored or not, with a near plane that may lean, and at another scale.
    Mat4 projection = camera.clip_from_view();
    projection[2][0] += 0.02;
    projection[0][0] *= random.below(2) == 0 ? 1 : -1;
    projection[0][2] += random.below(2) == 0 ? 0 : projection[2][2] / 20;
    camera = Camera::from_matrices(camera.view_from_world(), projection * 3.0, {}).value();
  }
  picker.set_camera(camera);
  return picker;
}

std::vector<Vec2> outline(Random& random) {
  if (random.below(3) == 0) return {Vec2(-50), Vec2(100)};
  std::vector<Vec2> points(random.below(2) == 0 ? 2 : 6);
  for (Vec2& point : points) point = {random.between(-8, 62), random.between(-10, 44)};
  return points;
}

TEST(Visible, IsWhatAPickGivesAtSomePixel) {
  Random random(31);
  std::size_t total = 0;
  const auto filter = [](const Object& object) { return (object.id + object.instance) % 3 != 0; };
  const auto accept = [](const Hit& hit) { return std::sin(3 * hit.distance) > 0; };
  for (int round = 0; round < 120 && !HasFailure(); ++round) {
    const Vec3 site = round % 5 == 0 ? random.vector(std::pow(10, random.between(6, 14))) : Vec3(0);
    const Picker picker = scene(random, site);
    const Vec3 normal = random.vector(2);
    const std::array clip{Plane{normal, 1 - glm::dot(normal, site)}};
    const auto sometimes = [&] { return random.below(5) == 0; };
    Query query{.side = static_cast<Side>(random.below(3)), .visible = true};
    query.primitives = round % 3 != 0;
    if (sometimes()) query.test = static_cast<raypick::Test>(random.below(5));
    if (sometimes()) query.filter = filter;
    if (sometimes()) query.clip = clip;
    if (sometimes() && round % 2 == 0) query.accept = accept;
    if (sometimes() && round % 2 == 0) query.range = {random.between(0, 8), random.between(8, 20)};
    if (sometimes() && round % 4 == 1 && !is_sphere(query.test)) query.radius = 2;
    const std::vector<Vec2> points = outline(random);
    const Found expected = pick_each_pixel(picker, points, query);
    ASSERT_TRUE(select(picker, points, query) == expected) << round;
    total += expected.size();
  }
  EXPECT_GT(total, 500U);
}

// Every edge runs through pixels' centres, and every face ties with another.
TEST(Visible, HoldsOnAGridOfFlushFaces) {
  std::vector<Affine> cubes(200);
  for (int i = 0; i < 200; ++i) {
    const int row = i / 10 % 10;
    const int layer = i / 100;
    cubes[i] = cube_at({i % 10 - 4.5, row - 4.5, layer}, 0.5 + layer);
  }
  Picker picker = picker_of(cubes);
  picker.set_viewport({0, 0, 13, 13});
  picker.set_camera(Camera::from_description({.orthographic_height = 13}, 1).value());
  add(picker, {{-6, -6, -0.5}, {6, -6, -0.5}, {6, 6, -0.5}}, Primitive::kTriangles, {});
  add(picker, {{-6, 6, -0.5}, {6, 6, -0.5}, {0, 9, -0.5}, {0, -9, -0.5}}, Primitive::kLines, {});
  const std::array flush{Plane{{0, 0, 1}, 0.5}};
  for (const Query& query : {Query{.visible = true, .primitives = true},
                             Query{.clip = flush, .visible = true, .primitives = true}}) {
    for (const auto& points :
         {std::array{Vec2(0), Vec2(13)}, std::array{Vec2(2.5), Vec2(2.5, 7.5)}})
      EXPECT_TRUE(select(picker, points, query) == pick_each_pixel(picker, points, query));
    EXPECT_GE(select(picker, std::array{Vec2(0), Vec2(13)}, query).size(), 102U);
  }
}

// Three meshes of the same two triangles. The middle one is drawn last, and is `behind` the others.
Picker layers(double behind) {
  Picker picker;
  picker.set_viewport({0, 0, 8, 8});
  const std::vector<Vec3> twice{{-90, -90, 0}, {90, -90, 0}, {0, 90, 0},
                                {-90, -90, 0}, {90, -90, 0}, {0, 90, 0}};
  for (const std::uint32_t order : {1U, 3U, 2U}) {
    add(picker, twice, Primitive::kTriangles,
        {.matrix = cube_at({0, 0, order == 3 ? behind : 0}), .style = Style{.order = order}});
  }
  return picker;
}

TEST(Visible, AsDrawnGivesATieToTheLastAndOffersEachPixel) {
  int ties = 0;
  const auto take_none = [&](const Vec2&, const std::optional<Hit>& tied) {
    ties += tied ? 1 : 0;
    return false;
  };
  const std::array all{Vec2(0), Vec2(8)};
  const Query drawn{.visible = true, .primitives = true, .take_over = take_none};
  const auto only = [](std::uint32_t id) { return Found{{{Kind::kMesh, id}, {1}}}; };
  EXPECT_TRUE(select(layers(0), all, drawn) == only(1));
  EXPECT_EQ(ties, 64);
  EXPECT_TRUE(select(layers(1e-7), all, drawn) == only(1));
  EXPECT_TRUE(select(layers(1e-5), all, drawn) == only(2));

  const auto take_all = [](const Vec2&, const std::optional<Hit>&) { return true; };
  EXPECT_TRUE(select(layers(0), all, {.visible = true, .take_over = take_all}).empty());
}

TEST(Visible, WithContainedIsWhatBothSelect) {
  Random random(32);
  std::size_t total = 0;
  for (int round = 0; round < 40; ++round) {
    const Picker picker = scene(random, Vec3(0));
    const std::vector<Vec2> points = outline(random);
    const bool primitives = round % 2 == 0;
    Found within = select(picker, points, {.contained = true, .primitives = primitives});
    Found expected;
    for (auto [object, seen] :
         select(picker, points, {.visible = true, .primitives = primitives})) {
      if (!within.contains(object)) continue;
      const std::set<std::uint32_t>& inside = within[object];
      const bool had_any = !seen.empty();
      std::erase_if(seen, [&](std::uint32_t index) { return !inside.contains(index); });
      if (!had_any || !seen.empty()) expected[object] = seen;
    }
    ASSERT_TRUE(select(picker, points,
                       {.contained = true, .visible = true, .primitives = primitives}) == expected)
        << round;
    total += expected.size();
  }
  EXPECT_GT(total, 50U);
}

TEST(Visible, PicksAFewTimesForEachObjectAndSkipsWhatIsHidden) {
  const auto work = [](std::size_t hidden) {
    Random random(33);
    Picker picker = picker_of({});
    add_instances(picker, random.cubes(hidden, 20), cube_at({0, 0, 60}));
    add_mesh(picker, ball_corners(2), aligned_box({0.3, 0.1, 10}, {40, 37, 5}));
    add(picker, ball_corners(2), Primitive::kLines, {.matrix = cube_at({0, 0, 30}, 8)});
    const std::uint64_t before = work_done;
    EXPECT_EQ(select(picker, std::array{Vec2(200, 100), Vec2(600, 500)}, {.visible = true}).size(),
              1U);
    return work_done - before;
  };
  // There are 160,000 pixels.
  EXPECT_LT(work(500), 1000U);
  EXPECT_LT(work(5000), 2 * work(500));
}

TEST(Visible, RefusesTooManyPixels) {
  Picker picker = picker_of({Affine(1)});
  picker.set_viewport({0, 0, 1e9, 1e9});
  EXPECT_FALSE(picker.pick_region(std::array{Vec2(0), Vec2(1e9)}, {.visible = true}));
  EXPECT_EQ(select(picker, std::array{Vec2(5e8), Vec2(5e8 + 9)}, {.visible = true}).size(), 1U);
}

TEST(RegionPrimitives, AreThoseThatWouldBeSelectedAlone) {
  Random random(34);
  std::size_t total = 0;
  for (int round = 0; round < 60; ++round) {
    const auto primitive = static_cast<Primitive>(round % 3);
    const std::vector<Vec3> corners = ball_corners(1);
    const Affine matrix = compose(cube_at(Vec3(0), 3), random.cube(1));
    std::array<Picker, 2> pickers;
    const Camera camera = random.camera(8);
    for (Picker& picker : pickers) {
      picker.set_viewport(kSmall);
      picker.set_camera(camera);
    }
    add(pickers[0], corners, primitive, {.matrix = matrix});
    for (auto at = corners.begin(); at != corners.end(); at += corner_count(primitive))
      add(pickers[1], {at, at + corner_count(primitive)}, primitive, {.matrix = matrix});

    const std::vector<Vec2> points = outline(random);
    Query query{.side = static_cast<Side>(random.below(3)), .contained = round % 2 == 0};
    Found expected;
    for (const auto& [object, none] : select(pickers[1], points, query))
      expected[{Kind::kMesh}].insert(object.id);
    query.primitives = true;
    ASSERT_TRUE(select(pickers[0], points, query) == expected) << round;
    total += expected[{Kind::kMesh}].size();
  }
  EXPECT_GT(total, 400U);
}

TEST(RegionPrimitives, APointCountsByItsCentreHoweverFarFromTheOrigin) {
  for (const Vec3 site : {Vec3(0), Vec3(4e6, 3e6, 4e6), Vec3(1e9)}) {
    Picker picker = picker_of({});
    picker.set_camera(
        Camera::from_description({.position = site - Vec3(0, 0, 2), .target = site, .fov = 90}, 1)
            .value());
    add(picker, {site}, Primitive::kPoints, {.style = Style{.size = 20}});
    add(picker, {Vec3(0), {0, 1, 0}}, Primitive::kLines,
        {.matrix = cube_at(site), .style = Style{.size = 20}});
    for (const Side side : {Side::kFront, Side::kBack}) {
      EXPECT_EQ(select(picker, std::array{Vec2(400.1, 0), Vec2(500, 600)}, {.side = side}).size(),
                0U);
      EXPECT_EQ(select(picker, std::array{Vec2(399.9, 0), Vec2(500, 600)}, {.side = side}).size(),
                2U);
    }
  }
}

TEST(RegionPrimitives, ATriangleWithNoAreaIsNeverSelected) {
  for (int turn = 0; turn < 100; ++turn) {
    Picker picker = picker_of({});
    add_mesh(picker, {{-1, 0, 0}, {0.25, 0, 0}, {1, 0, 0}},
             from_pose(Vec3(0), {0, 0, std::sin(0.3 * turn), std::cos(0.3 * turn)}, Vec3(1)));
    for (const Query& query :
         {Query{}, Query{.contained = true}, Query{.primitives = true}, Query{.visible = true}})
      ASSERT_TRUE(select(picker, std::array{Vec2(340, 240), Vec2(460, 360)}, query).empty())
          << turn;
  }
}

}  // namespace
}  // namespace raypick
