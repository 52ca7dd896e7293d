#include "render/box_texture.h"

namespace raypick {
namespace {

constexpr std::uint32_t kTexelsPerBox = 5;
constexpr std::uint32_t kPromisedSide = 2048;  // By WebGL2.

}  // namespace

bool BoxTexture::reserve(std::uint32_t count) {
  std::uint32_t side = kPromisedSide;
  while (count / (side / kTexelsPerBox) >= side) side *= 2;
  const std::uint32_t per_row = side / kTexelsPerBox;
  const std::uint32_t rows = count / per_row + 1;
  const bool fits = name_ != 0 && per_row == per_row_ && rows <= rows_ && rows_ <= 2 * rows;
  if (!fits) {
    release();
    glGenTextures(1, &name_);
  }
  bind();
  if (fits) return false;

  per_row_ = per_row;
  rows_ = rows;
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, static_cast<GLsizei>(per_row * kTexelsPerBox),
                 static_cast<GLsizei>(rows));
  // A float texture that asks to be filtered reads as black.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return true;
}

void BoxTexture::write(std::uint32_t slot, const Affine& box, std::uint32_t id,
                       std::uint32_t color) {
  if (slot != next_slot_ || slot % per_row_ == 0) flush();
  next_slot_ = slot + 1;
  const glm::vec3 high = box[3];
  const Vec3 low = box[3] - Vec3(high);
  for (int axis = 0; axis < 3; ++axis) pending_.push_back(Vec4(box[axis], low[axis]));
  pending_.push_back(Vec4(high, id));
  pending_.push_back(Vec4(color & 255U, color >> 8U & 255U, color >> 16U & 255U, color >> 24U));
}

void BoxTexture::flush() {
  if (pending_.empty()) return;
  const auto texels = static_cast<std::uint32_t>(pending_.size());
  const std::uint32_t first = next_slot_ - texels / kTexelsPerBox;
  glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(first % per_row_ * kTexelsPerBox),
                  static_cast<GLint>(first / per_row_), static_cast<GLsizei>(texels), 1, GL_RGBA,
                  GL_FLOAT, pending_.data());
  pending_.clear();
}

void BoxTexture::release() {
  if (name_ != 0) glDeleteTextures(1, &name_);
  name_ = 0;
}

}  // namespace raypick
