// How numbers cross between JavaScript and the picker. embind carries only the call and a few
// integers; everything else goes through plain arrays in wasm memory, which costs no allocation.
// web/picker/core.ts is the other side.
#pragma once

#include <array>
#include <cstdint>

#include "pick/picker.h"

namespace raypick::bindings {

// A pointer, as JavaScript holds it.
using Address = std::uintptr_t;

// What a call returns in place of a count.
inline constexpr int kOutOfMemory = -1;

// A call's arguments on the way in, and a small result on the way out.
inline std::array<double, 40> exchange;

// A result of any size. The next one replaces it.
inline Buffer<double> results;

template <typename T>
T& at_address(Address address) {
  return *reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <typename T>
Address address_of(T* pointer) {
  return reinterpret_cast<Address>(pointer);
}

template <typename Number>
Vec3 read_vec3(const Number* from) {
  return {from[0], from[1], from[2]};
}

// From 16 numbers, less the last row.
template <typename Number>
Affine read_affine(const Number* from) {
  return {read_vec3(from), read_vec3(from + 4), read_vec3(from + 8), read_vec3(from + 12)};
}

// Adding zero turns -0 into 0, which JavaScript's deep comparisons tell apart.
inline void write_vec3(double* to, const Vec3& v) {
  to[0] = v.x + 0.0;
  to[1] = v.y + 0.0;
  to[2] = v.z + 0.0;
}

inline constexpr std::size_t kHitSize = 10;

// The third number is the triangle, or -1 for a cube.
inline void write_hit(double* to, const Hit& hit) {
  to[0] = hit.id;
  to[1] = hit.distance + 0.0;
  to[2] = hit.kind == Kind::kMesh ? hit.triangle : -1.0;
  to[3] = hit.offset;
  write_vec3(to + 4, hit.point);
  write_vec3(to + 7, hit.normal);
}

// The low three bits of `flags` are the test.
enum QueryFlag : std::uint8_t { kFiltered = 8, kCubesOnly = 16, kWithRadius = 32, kTraced = 64 };

// A radius is the exchange's third number.
Query read_query(unsigned flags);

}  // namespace raypick::bindings
