#pragma once

#include <GLES3/gl3.h>

#include "pick/math/space.h"

namespace raypick {

// One of a program's uniforms. A call to WebGL costs far more than a comparison, so it is told only
// of changes. Uniforms start at zero.
template <typename T>
class Uniform {
 public:
  // -1 is the location of a uniform that the program lacks.
  Uniform(GLint location = -1) : location_(location) {}  // NOLINT(google-explicit-constructor)

  // The program must be in use.
  void set(const T& value) {
    if (location_ < 0 || value == value_) return;
    value_ = value;
    upload(value);
  }

 private:
  void upload(int value) const { glUniform1i(location_, value); }
  void upload(float value) const { glUniform1f(location_, value); }
  void upload(const glm::ivec3& value) const { glUniform3i(location_, value.x, value.y, value.z); }
  void upload(const glm::vec4& value) const { glUniform4fv(location_, 1, &value.x); }
  void upload(const glm::mat4x3& value) const {
    glUniformMatrix4x3fv(location_, 1, GL_FALSE, &value[0].x);
  }

  GLint location_;
  T value_{0};
};

}  // namespace raypick
