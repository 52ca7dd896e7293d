#include "pick/bvh/morton.h"

#include <array>
#include <utility>

namespace raypick {
namespace {

constexpr unsigned kPasses = 3;
constexpr unsigned kDigitBits = kMortonBits / kPasses;
constexpr std::uint32_t kDigits = 1U << kDigitBits;

// Below this, clearing the counts of a radix sort costs more than sorting.
constexpr std::size_t kFewKeys = 64;

std::uint32_t digit(const Key& key, unsigned pass) {
  return key.code >> (pass * kDigitBits) & (kDigits - 1);
}

void insertion_sort(std::span<const Key> unsorted, std::span<Key> sorted) {
  for (std::size_t i = 0; i < unsorted.size(); ++i) {
    std::size_t at = i;
    for (; at > 0 && sorted[at - 1].code > unsorted[i].code; --at) sorted[at] = sorted[at - 1];
    sorted[at] = unsorted[i];
  }
}

}  // namespace

MortonGrid::MortonGrid(const Box& extent)
    : corner_(extent.low),
      scale_(Float4::all(1022) / max(Float4::all(1e-30F), largest(extent.high - extent.low))) {}

void sort_by_code(std::span<Key> unsorted, std::span<Key> sorted) {
  if (unsorted.size() < kFewKeys) return insertion_sort(unsorted, sorted);

  std::array<std::array<std::uint32_t, kDigits>, kPasses> starts{};
  for (const Key& key : unsorted) {
    for (unsigned pass = 0; pass < kPasses; ++pass) ++starts[pass][digit(key, pass)];
  }
  // An odd number of passes, back and forth, ends in `sorted`.
  static_assert(kPasses % 2 == 1);
  for (unsigned pass = 0; pass < kPasses; ++pass) {
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts[pass]) total += std::exchange(start, total);
    for (const Key& key : unsorted) sorted[starts[pass][digit(key, pass)]++] = key;
    std::swap(unsorted, sorted);
  }
}

}  // namespace raypick
