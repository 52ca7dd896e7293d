#include "render/renderer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/box_painter.h"
#include "scene/ship_mesh.h"

namespace raypick {
namespace {

using Type = Annotation::Type;

// The cubes that can show in a part of the picture.
struct Visible {
  CubeRuns cubes;
  // Where the near plane cuts a cube open, the picker finds its inside, so that is drawn too.
  CubeRuns cut_open;
};

Visible visible_in(const Picture& picture, const PixelRect& part) {
  // A pixel wider on each side, for antialiasing.
  const Vec2 low = 2.0 * Vec2(part.low - 1) / Vec2(picture.pixels) - 1.0;
  const Vec2 high = 2.0 * Vec2(part.high + 1) / Vec2(picture.pixels) - 1.0;
  Frustum frustum = picture.scene.picker().camera().frustum({low.x, -high.y}, {high.x, -low.y});
  const CubeGroups& groups = picture.scene.groups();
  CubeRuns cubes = groups.within(frustum);
  frustum[5] = {-frustum[4].normal, -frustum[4].offset};
  return {std::move(cubes), groups.within(frustum)};
}

void draw_solid(const BoxPainter& painter, const Visible& visible) {
  painter.draw(visible.cut_open, Faces::kBack);
  painter.draw(visible.cubes, Faces::kFront);
}

void solid(bool on) {
  glDepthMask(on ? GL_TRUE : GL_FALSE);
  (on ? glDisable : glEnable)(GL_BLEND);
}

void draw_ground(Gpu& gpu, const SceneBuffers& buffers, const Picture& picture, double height) {
  const Scene& scene = picture.scene;
  const Lens& lens = scene.lens();
  const double radius =
      std::max(2 * scene.extent().radius, 0.75 * scene.orbit().home_pose().distance());
  // It fades as the eye sinks to its level, and from below there is none.
  const Vec3 below{scene.extent().centre.x, height, scene.extent().centre.z};
  const auto opacity = static_cast<float>(std::min(lens.toward_viewer(below).y * 14, 1.0));
  if (!(opacity > 0)) return;

  double cell = 1;
  while (cell < radius / 24) cell *= 2;
  while (cell > radius / 10) cell /= 2;
  Vec3 centre = glm::floor(below / cell + 0.5) * cell;
  centre.y = height;
  const glm::vec4 disc = Vec4(centre - lens.origin, radius);
  const Program& ground = gpu.use(Shader::kGround);
  glUniform4fv(ground.disc, 1, &disc.x);
  glUniform4f(ground.finish, static_cast<float>(radius / cell), opacity, 0, 0);
  glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr);

  if (!has_shadows(scene)) return;
  solid(false);
  const float strength = opacity * (picture.palette.dark ? 0.5F : 0.2F);
  const BoxPainter shadows(gpu, picture, Shader::kShadow, {disc.y, strength, 0, 0});
  shadows.draw({{0, scene.groups().size()}});
  if (buffers.instance_count() > 0 && buffers.instance_count() <= kMostShadows) {
    // A mesh casts the shadow of its box, which it seldom fills.
    buffers.instances().bind();
    shadows.set_scale(0.75F);
    shadows.draw({{0, buffers.instance_count()}});
    buffers.cubes().bind();
  }
  if (!scene.has_ship()) return;
  // A long box for the fuselage, and a swept one for each wing.
  const Affine ship = scene.world_from_ship();
  shadows.draw(compose(ship, {{0.4, 0, 0}, {0, 0.2, 0}, {0, 0, 1.9}, {0, 0, 0.4}}));
  for (const double side : {1.0, -1.0}) {
    shadows.draw(
        compose(ship, {{0.8 * side, 0, -0.5}, {0, 0.1, 0}, {0, 0, 0.6}, {1.2 * side, 0, -0.7}}));
  }
}

void draw_ship(Gpu& gpu, const Picture& picture, bool as_id) {
  const Scene& scene = picture.scene;
  if (!scene.has_ship()) return;
  constexpr Object kShip = Scene::kShip;
  const float emphasis = picture.picked == kShip ? 2.0F : picture.hovered == kShip ? 1.0F : 0.0F;
  const Program& program = gpu.use(Shader::kShip, Gpu::Geometry::kShip);
  set_single(program, scene.lens(), scene.world_from_ship());
  glUniform4f(program.finish, emphasis, static_cast<float>(scene.ship().thrust()), 0,
              as_id ? kShipId : 0);
  glUniform1i(program.diagonals, picture.test == Test::kTriangles || emphasis > 1 ? 1 : 0);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(ship_mesh().indices.size()));
}

void draw_meshes(Gpu& gpu, const SceneBuffers& buffers, const Picture& picture, bool as_ids) {
  if (buffers.draws().empty()) return;
  const Lens& lens = picture.scene.lens();
  const float winding = glm::dot(glm::cross(lens.right, lens.up), lens.forward) < 0 ? 1 : -1;
  const Program& program = gpu.use(Shader::kMesh, Gpu::Geometry::kMesh);
  glUniform1f(program.grow, 1);
  buffers.instances().bind();
  for (const SceneBuffers::Draw& draw : buffers.draws()) {
    const Mesh& mesh = *draw.mesh;
    const auto id_of = [&](const std::optional<Object>& object) {
      const bool is_here = object && object->kind == Kind::kMesh && object->id == mesh.id;
      return is_here ? static_cast<int>(kFirstInstanceId + draw.first + object->instance) : -1;
    };
    const float side = mesh.side == Side::kFront ? 1.0F : mesh.side == Side::kBack ? -1.0F : 0.0F;
    glUniform4f(program.finish, winding, side, picture.test == Test::kTriangles ? 0.8F : 0,
                as_ids ? 1 : 0);
    glUniform3i(program.special, -1, id_of(picture.hovered), id_of(picture.picked));
    glUniform3i(program.range, static_cast<int>(draw.first), 1,
                static_cast<int>(buffers.instance_count()));
    glBindBuffer(GL_ARRAY_BUFFER, draw.vertices);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>(3 * mesh.geometry->size()),
                          static_cast<GLsizei>(mesh.instance_count()));
  }
  buffers.cubes().bind();
}

// The cubes that get the test's volume.
CubeRuns cubes_with_volumes(const Picture& picture) {
  const std::uint32_t count = picture.scene.picker().cubes().size();
  const CubeGroups& groups = picture.scene.groups();
  if (picture.only_cube_0 && count > 0) return {groups.run_of(0)};
  if (count <= kMostVolumes) return {{0, groups.size()}};
  CubeRuns runs;
  for (const auto& object : {std::optional(Object{}), picture.hovered, picture.picked}) {
    if (!object || object->kind != Kind::kCube || object->id >= count) continue;
    leave_out(runs, groups.run_of(object->id));
    runs.push_back(groups.run_of(object->id));
  }
  return runs;
}

void draw_volumes(Gpu& gpu, const Picture& picture, const CubeRuns& cubes, Test test, Color tint) {
  const float opacity = tint.a == 0 ? 1 : tint.a;
  if (tint.a > 0) tint.a = 1;
  if (is_sphere(test)) {
    BoxPainter spheres(gpu, picture, Shader::kSphere, {0.1F * opacity, 0.7F * opacity, 0, 0}, tint);
    spheres.set_test(test);
    spheres.draw(cubes, Faces::kBack);
    return;
  }
  BoxPainter boxes(gpu, picture, Shader::kCube, {0.07F * opacity, 0.75F * opacity, 1, 0}, tint);
  boxes.set_test(test);
  boxes.draw(cubes, Faces::kFront);
}

void draw_ghosts(Gpu& gpu, const Picture& picture, const CubeRuns& cubes, float opacity,
                 const Color& tint) {
  const float edges = std::min(2.5F * opacity + 0.1F, 1.0F);
  if (opacity <= 0) return;
  BoxPainter(gpu, picture, Shader::kCube, {0, 0.4F * edges, 1, 0}, tint).draw(cubes, Faces::kBack);
  BoxPainter(gpu, picture, Shader::kCube, {opacity, edges, 1, 0}, tint).draw(cubes, Faces::kFront);
}

void draw_cubes(Gpu& gpu, const Picture& picture, Visible plain) {
  const std::uint32_t count = picture.scene.picker().cubes().size();
  const auto each = [&](Type type, FunctionRef<void(const Annotation&, const CubeRuns&)> draw) {
    for (const Annotation& annotation : picture.annotations) {
      if (annotation.type != type || annotation.id >= count) continue;
      draw(annotation, {picture.scene.groups().run_of(annotation.id)});
    }
  };

  const auto set_apart = [&](const CubeRun& run) {
    leave_out(plain.cubes, run);
    leave_out(plain.cut_open, run);
  };

  float opacity = 1;
  each(Type::kGhosts, [&](const Annotation& ghosts, const CubeRuns&) { opacity = ghosts.color.a; });
  const CubeRuns with_volumes = cubes_with_volumes(picture);
  // An inner sphere can only be seen in a cube of glass.
  CubeRuns glass = picture.test == Test::kInnerSphere ? with_volumes : CubeRuns{};
  for (const CubeRun& run : glass) set_apart(run);

  solid(true);
  each(Type::kTint, [&](const Annotation& tint, const CubeRuns& cube) {
    set_apart(cube[0]);
    if (tint.color.a < 1) return;
    draw_solid(BoxPainter(gpu, picture, Shader::kCube, {1, 1, 0, 0}, tint.color), {cube, cube});
  });
  if (opacity >= 1) draw_solid(BoxPainter(gpu, picture, Shader::kCube, {1, 1, 0, 0}), plain);
  if (!glass.empty()) {
    glEnable(GL_BLEND);
    BoxPainter(gpu, picture, Shader::kSphere, {1, 0.3F, 0, 0}).draw(glass, Faces::kBack);
  }

  solid(false);
  draw_ghosts(gpu, picture, glass, 0.14F, Color(0));
  if (opacity < 1) draw_ghosts(gpu, picture, plain.cubes, opacity, Color(0));
  each(Type::kTint, [&](const Annotation& tint, const CubeRuns& cube) {
    if (tint.color.a < 1) draw_ghosts(gpu, picture, cube, tint.color.a, {glm::vec3(tint.color), 1});
  });
  if (picture.test == Test::kSphere || picture.test == Test::kAabb) {
    draw_volumes(gpu, picture, with_volumes, picture.test, Color(0));
  }
  each(Type::kVolume, [&](const Annotation& volume, const CubeRuns& cube) {
    if (volume.color.a > 0) draw_volumes(gpu, picture, cube, volume.test, volume.color);
  });
}

void draw_annotations(Gpu& gpu, const Picture& picture) {
  for (const Annotation& annotation : picture.annotations) {
    const Color tint{glm::vec3(annotation.color), 1};
    const float opacity = annotation.color.a;
    if (annotation.type == Type::kSphere) {
      BoxPainter(gpu, picture, Shader::kSphere, {0.14F * opacity, opacity, 0, 0}, tint)
          .draw(annotation.geometry, Faces::kBack);
    } else if (annotation.type == Type::kBox && annotation.fill > 0) {
      const float fill = annotation.fill * opacity;
      BoxPainter(gpu, picture, Shader::kCube, {fill, fill, 1, 0}, tint).draw(annotation.geometry);
    }
  }

  gpu.set_overlay(overlay_triangles(picture));
  if (gpu.overlay_size() == 0) return;
  const Program& program = gpu.use(Shader::kOverlay, Gpu::Geometry::kOverlay);
  for (const int hidden : {1, 0}) {
    glDepthFunc(hidden == 1 ? GL_GREATER : GL_LEQUAL);
    glUniform1i(program.hidden, hidden);
    glDrawArrays(GL_TRIANGLES, 0, gpu.overlay_size());
  }
}

void begin(Gpu& gpu, const Picture& picture, const PixelRect& part, const Color& background) {
  gpu.set_frame(frame_uniforms(picture));
  glViewport(0, 0, picture.pixels.x, picture.pixels.y);
  glScissor(part.low.x, picture.pixels.y - part.high.y, part.size().x, part.size().y);
  solid(true);
  glDepthFunc(GL_LEQUAL);
  glClearColor(background.r, background.g, background.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

std::vector<Shader> shaders_for(const Picture& picture) {
  std::vector<Shader> shaders{Shader::kCube};
  if (picture.scene.has_ship()) shaders.push_back(Shader::kShip);
  if (picture.scene.has_meshes()) shaders.push_back(Shader::kMesh);
  if (picture.ground) shaders.push_back(Shader::kGround);
  if (picture.ground && has_shadows(picture.scene)) shaders.push_back(Shader::kShadow);

  bool spheres = is_sphere(picture.test);
  bool overlay = false;
  for (const Annotation& annotation : picture.annotations) {
    const Type type = annotation.type;
    spheres |= type == Type::kSphere || (type == Type::kVolume && is_sphere(annotation.test));
    overlay |= type != Type::kSphere && type != Type::kVolume && type != Type::kTint &&
               type != Type::kGhosts;
  }
  if (spheres) shaders.push_back(Shader::kSphere);
  if (overlay) shaders.push_back(Shader::kOverlay);
  return shaders;
}

void draw_picture(Gpu& gpu, const SceneBuffers& buffers, const Picture& picture,
                  const PixelRect& part) {
  begin(gpu, picture, part, picture.palette.background);
  if (picture.ground) {
    glDepthMask(GL_FALSE);
    draw_ground(gpu, buffers, picture, *picture.ground);
  }
  solid(true);
  draw_ship(gpu, picture, false);
  draw_meshes(gpu, buffers, picture, false);
  draw_cubes(gpu, picture, visible_in(picture, part));
  draw_annotations(gpu, picture);
}

void draw_ids(Gpu& gpu, const SceneBuffers& buffers, const Picture& picture) {
  const PixelRect whole{{0, 0}, picture.pixels};
  begin(gpu, picture, whole, Color(0));
  draw_ship(gpu, picture, true);
  draw_meshes(gpu, buffers, picture, true);
  draw_solid(BoxPainter(gpu, picture, Shader::kCube, {1, 1, 0, 1}), visible_in(picture, whole));
}

}  // namespace raypick
