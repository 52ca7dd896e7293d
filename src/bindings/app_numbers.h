// The array of doubles that carries the app's records across the boundary, and their layouts.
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

  Vec3 vec3() { return {next(), next(), next()}; }
  Color color() { return {next<float>(), next<float>(), next<float>(), next<float>()}; }
  ShipPose ship() { return {vec3(), next(), next()}; }
  Moment moment() { return {next(), ship()}; }

  ViewState state() {
    ViewState result{{vec3(), vec3()}, moment(), std::nullopt};
    if (next<bool>()) result.shot = Shot{{vec3(), vec3()}, {}, moment()};
    return result;
  }

  Annotation annotation() {
    return {.type = next<Annotation::Type>(),
            .geometry = {vec3(), vec3(), vec3(), vec3()},
            .color = color(),
            .size = next<float>(),
            .behind = next<float>(),
            .fill = next<float>(),
            .dashed = next<bool>(),
            .shape = next<DotShape>(),
            .test = next<Test>(),
            .id = next<std::uint32_t>()};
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

  void add(const Moment& moment) {
    add(moment.spin);
    add(moment.ship.position);
    add(Vec2(moment.ship.heading, moment.ship.bank));
  }

  void add(const ViewState& state) {
    add(state.camera.position);
    add(state.camera.target);
    add(state.moment);
    add(state.shot ? 1 : 0);
    if (!state.shot) return;
    add(state.shot->ray.origin);
    add(state.shot->ray.direction);
    add(state.shot->moment);
  }

  void add(const Hit& hit) {
    add(Vec4(static_cast<int>(hit.kind), hit.id, hit.triangle, hit.distance));
    add(hit.point);
    add(hit.normal);
  }

 private:
  std::vector<double>& numbers_;
};

}  // namespace raypick
