// A set of small numbers, with one bit for each.
#pragma once

#include <bit>
#include <cstdint>

#include "pick/math/buffer.h"

namespace raypick {

class BitSet {
 public:
  // Makes room for the numbers below `limit`. False when memory runs out.
  [[nodiscard]] bool make_room(std::uint32_t limit) {
    const std::size_t before = words_.size();
    const std::size_t size = std::max<std::size_t>(before, limit / 64 + 1);
    if (!words_.make_room(size)) return false;
    words_.resize(size);
    std::fill(words_.begin() + before, words_.end(), 0);
    return true;
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }

  [[nodiscard, gnu::always_inline]] bool contains(std::uint32_t number) const {
    return size_ != 0 && (words_[number / 64] >> (number % 64) & 1U) != 0;
  }

  void set(std::uint32_t number, bool is_member) {
    if (contains(number) == is_member) return;
    words_[number / 64] ^= std::uint64_t{1} << (number % 64);
    size_ = is_member ? size_ + 1 : size_ - 1;
  }

  // The lowest member from `number` on. There must be one.
  [[nodiscard]] std::uint32_t next(std::uint32_t number) const {
    std::uint32_t word = number / 64;
    std::uint64_t bits = words_[word] >> (number % 64) << (number % 64);
    while (bits == 0) bits = words_[++word];
    return 64 * word + std::countr_zero(bits);
  }

 private:
  Buffer<std::uint64_t> words_;
  std::uint32_t size_ = 0;
};

}  // namespace raypick
