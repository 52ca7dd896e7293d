// A flat array of vectors that takes half the memory while that loses nothing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pick/math/buffer.h"
#include "pick/math/prefetch.h"
#include "pick/math/space.h"

namespace raypick {

// Scenes from WebGL arrive in single precision. They are stored that way until a number comes that
// needs double precision, so what is read is always exactly what was written.
class Vectors {
 public:
  // Which way to start. kDouble saves a conversion when it is known to be needed.
  enum class Precision : std::uint8_t { kSingle, kDouble };

  // The vectors start unwritten, with room for `spare` more. False when memory runs out.
  [[nodiscard]] bool allocate(std::size_t count, Precision precision, std::size_t spare = 0) {
    wide_ = precision == Precision::kDouble;
    return resize(count + spare) && resize(count);
  }

  // Shrinking cannot fail.
  [[nodiscard]] bool resize(std::size_t count) {
    // One spare number lets the last vector be loaded as four lanes.
    const std::size_t numbers = 3 * count + 1;
    if (wide_ ? !doubles_.make_room(numbers) : !singles_.make_room(numbers)) return false;
    if (wide_) {
      doubles_.resize(numbers);
    } else {
      singles_.resize(numbers);
      singles_[3 * count] = 0;
    }
    count_ = count;
    return true;
  }

  [[nodiscard]] static bool fits_single(const Vec3& v) { return Vec3(glm::vec3(v)) == v; }

  // Moves to double precision. False, with nothing changed, when memory runs out.
  [[nodiscard]] bool widen() {
    if (wide_) return true;
    if (!doubles_.reserve(singles_.capacity())) return false;
    doubles_.resize(singles_.size());
    std::copy(singles_.begin(), singles_.end(), doubles_.begin());
    singles_ = {};
    wide_ = true;
    return true;
  }

  // `v` must fit single precision unless the array is wide.
  void set(std::size_t index, const Vec3& v) {
    if (wide_) {
      store(&doubles_[3 * index], v);
    } else {
      store(&singles_[3 * index], v);
    }
  }

  [[nodiscard]] Vec3 operator[](std::size_t index) const {
    return wide_ ? load(&doubles_[3 * index]) : load(&singles_[3 * index]);
  }

  // Four vectors in a row, as the columns of a matrix.
  [[nodiscard]] Affine matrix(std::size_t index) const {
    return wide_ ? load_matrix(&doubles_[12 * index]) : load_matrix(&singles_[12 * index]);
  }

  void set_matrix(std::size_t index, const Affine& m) {
    for (int column = 0; column < 4; ++column) set(4 * index + column, m[column]);
  }

  // Widens the array if `m` needs it. False when memory runs out.
  [[nodiscard]] bool prepare_for(const Affine& m) {
    return wide_ ||
           (fits_single(m[0]) && fits_single(m[1]) && fits_single(m[2]) && fits_single(m[3])) ||
           widen();
  }

  // So many vectors to a record.
  [[nodiscard]] Records records(std::size_t count) const {
    return wide_ ? Records{doubles_.data(), 3 * count * sizeof(double)}
                 : Records{singles_.data(), 3 * count * sizeof(float)};
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool is_wide() const { return wide_; }

  // The numbers themselves: the singles until the array is wide, and then the doubles.
  [[nodiscard]] double* doubles() { return doubles_.data(); }
  [[nodiscard]] const float* singles() const { return singles_.data(); }
  [[nodiscard]] float* singles() { return singles_.data(); }

 private:
  template <typename Number>
  static Vec3 load(const Number* from) {
    return {from[0], from[1], from[2]};
  }

  template <typename Number>
  static Affine load_matrix(const Number* from) {
    return {load(from), load(from + 3), load(from + 6), load(from + 9)};
  }

  template <typename Number>
  static void store(Number* to, const Vec3& v) {
    to[0] = static_cast<Number>(v.x);
    to[1] = static_cast<Number>(v.y);
    to[2] = static_cast<Number>(v.z);
  }

  Buffer<float> singles_;
  Buffer<double> doubles_;
  std::size_t count_ = 0;
  bool wide_ = false;
};

}  // namespace raypick
