// Views of the caller's arrays. Include <raypick/raypick.h>, and not this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace raypick::api {

// Always packed, so that GLM_FORCE_DEFAULT_ALIGNED_GENTYPES in the caller's build changes no
// layout. GLM converts its other vectors and matrices to these.
using Vec2 = glm::vec<2, double, glm::packed_highp>;
using Vec3 = glm::vec<3, double, glm::packed_highp>;
using Vec4 = glm::vec<4, double, glm::packed_highp>;
using Mat4 = glm::mat<4, 4, double, glm::packed_highp>;

namespace detail {

template <typename List>
using ElementOf = std::remove_cvref_t<decltype(*std::data(std::declval<const List&>()))>;

template <typename Element>
inline constexpr std::size_t kNumbersIn = 0;
template <glm::length_t Length, typename Number, glm::qualifier Qualifier>
inline constexpr std::size_t kNumbersIn<glm::vec<Length, Number, Qualifier>> = Length;
template <typename Number, glm::qualifier Qualifier>
inline constexpr std::size_t kNumbersIn<glm::mat<4, 4, Number, Qualifier>> = 16;

// `count` elements of `Size` floats or doubles each, `stride` bytes apart.
template <std::size_t Size, typename Braced>
struct Array {
  const void* first;
  std::size_t count;
  std::size_t stride;
  bool has_doubles;

  Array(const float* numbers, std::size_t elements, std::size_t bytes = Size * sizeof(float))
      : first(numbers), count(elements), stride(bytes), has_doubles(false) {}

  Array(const double* numbers, std::size_t elements, std::size_t bytes = Size * sizeof(double))
      : first(numbers), count(elements), stride(bytes), has_doubles(true) {}

  template <typename List>
    requires(kNumbersIn<ElementOf<List>> == Size)
  Array(const List& list)
      : Array(reinterpret_cast<const typename ElementOf<List>::value_type*>(std::data(list)),
              std::size(list), sizeof(ElementOf<List>)) {}

  Array(std::initializer_list<Braced> list)
      : Array(reinterpret_cast<const double*>(list.begin()), list.size()) {}
};

}  // namespace detail

// Each of these borrows a vector, array, span or braced list of GLM's floats or doubles. Or it
// takes a pointer to the first number, a count, and the bytes from one element to the next.
using Pixels = detail::Array<2, Vec2>;
using Positions = detail::Array<3, Vec3>;
using Matrices = detail::Array<16, Mat4>;

// Borrows a vector, array or span of 16-bit or 32-bit integers.
struct Indices {
  const void* first;
  std::size_t count;
  bool has_32_bits;

  template <typename List, typename Index = detail::ElementOf<List>>
    requires(std::is_same_v<Index, std::uint16_t> ||
             (std::is_integral_v<Index> && sizeof(Index) == 4))
  Indices(const List& list)
      : first(std::data(list)), count(std::size(list)), has_32_bits(sizeof(Index) == 4) {}
};

}  // namespace raypick::api
