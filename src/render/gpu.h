#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "render/frame_uniforms.h"
#include "render/overlay.h"
#include "render/programs.h"

namespace raypick {

// The GL objects that every view shares. They die with the context, and are then made anew.
class Gpu {
 public:
  // The most cubes that one instance draws. Software renderers pay for each instance as for a
  // draw call, and GPUs leave lanes idle on an instance of twelve vertices.
  static constexpr int kBatch = CubeGroups::kGroupSize;
  static constexpr int kIndicesPerBox = 18;

  // Boxes have indices and no attributes. The first six indices make one quad. A mesh brings its
  // own vertices.
  enum class Geometry : std::uint8_t { kBoxes, kShip, kOverlay, kMesh };

  // See Programs.
  explicit Gpu(bool can_poll);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  [[nodiscard]] Programs& programs() { return programs_; }
  const Program& use(Shader shader, Geometry geometry = Geometry::kBoxes);

  // These upload nothing if the GPU has the same already.
  void set_frame(const FrameUniforms& frame);
  void set_overlay(std::vector<OverlayVertex> vertices);

  [[nodiscard]] GLsizei overlay_size() const { return static_cast<GLsizei>(overlay_.size()); }

 private:
  Programs programs_;
  // One of each for every Geometry, but in place of a mesh's buffer the uniform buffer.
  std::array<GLuint, 4> arrays_{};
  std::array<GLuint, 4> buffers_{};
  std::optional<FrameUniforms> frame_;
  std::vector<OverlayVertex> overlay_;
};

}  // namespace raypick
