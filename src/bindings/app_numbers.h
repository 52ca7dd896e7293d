// The array of doubles that carries the display's numbers across the boundary.
// Braced lists are evaluated from left to right, which is what keeps the fields in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "app/view.h"

namespace raypick {

inline std::vector<double>& shared_numbers() {
  static auto* const numbers = new std::vector<double>;
  return *numbers;
}

// Makes room for at least `count` numbers, and returns their address.
inline std::uint32_t reserve_numbers(std::uint32_t count) {
  if (shared_numbers().size() < count) shared_numbers().resize(count);
  return reinterpret_cast<std::uint32_t>(shared_numbers().data());
}

class NumberReader {
 public:
  template <typename T = double>
  T next() {
    const double number = shared_numbers()[at_++];
    if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(static_cast<int>(number));
    } else {
      return static_cast<T>(number);
    }
  }

 private:
  std::size_t at_ = 0;
};

class NumberWriter {
 public:
  NumberWriter() : numbers_(shared_numbers()) { numbers_.clear(); }

  [[nodiscard]] std::uint32_t size() const { return numbers_.size(); }

  void add(double number) { numbers_.push_back(number); }

  template <glm::length_t N>
  void add(const glm::vec<N, double>& vector) {
    for (glm::length_t i = 0; i < N; ++i) add(vector[i]);
  }

 private:
  std::vector<double>& numbers_;
};

}  // namespace raypick
