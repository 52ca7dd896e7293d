// The matrix that places a geometry in the world, with what takes a ray back.
#pragma once

#include "pick/bvh/node.h"

namespace raypick {

class Transform {
 public:
  explicit Transform(const Affine& matrix = Affine(1)) { assign(matrix); }

  void assign(const Affine& matrix) {
    matrix_ = matrix;
    invert();
  }

  // assign() in two steps. Between them only matrix() is right.
  void assign_matrix(const Affine& matrix) {
    matrix_ = matrix;
    is_inverted_ = false;
  }
  void invert();
  [[nodiscard]] bool is_inverted() const { return is_inverted_; }

  [[nodiscard]] const Affine& matrix() const { return matrix_; }

  // -1 if it mirrors, and otherwise 1.
  [[nodiscard]] double handedness() const { return handedness_; }

  // False if the matrix is too flat, or too small, for its inverse to be trusted.
  [[nodiscard]] bool has_inverse() const { return has_inverse_; }

  // The rounding error of a placed vertex, or of the ray near it. No coordinate of the geometry is
  // larger than `magnitude`.
  [[nodiscard]] double error_near(const Ray& ray, double magnitude) const {
    return 4 * kRounding * (largest_magnitude(ray.origin) + offset_ + stretch_ * magnitude);
  }

  // These two go from the world to the geometry's space, if there is an inverse.
  [[nodiscard]] Ray ray_before(const Ray& ray) const {
    return {(ray.origin - matrix_[3]) * rows_, ray.direction * rows_};
  }
  [[nodiscard]] Float4 error_before(double error) const { return gain_ * splat(error); }

 private:
  Float4 gain_;  // On each axis, by how much the way back can magnify an error.
  Mat3 rows_;    // Of the inverse.
  double offset_;
  double stretch_;
  double handedness_;
  bool has_inverse_;
  bool is_inverted_;
  Affine matrix_;
};

}  // namespace raypick
