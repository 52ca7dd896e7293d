// An array whose allocations can fail. The wasm has no exceptions, so std::vector would abort.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

namespace raypick {

template <typename T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    std::destroy(begin(), end());
    std::free(data_);  // NOLINT(cppcoreguidelines-no-malloc)
  }

  // Each of these returns false, and changes nothing, when memory runs out.
  [[nodiscard]] bool reserve(std::size_t capacity) {
    if (capacity <= capacity_) return true;
    if (capacity > (~std::size_t{0} >> 1) / sizeof(T)) return false;
    constexpr std::size_t kAlignment = std::max(alignof(T), alignof(std::max_align_t));
    const std::size_t bytes = (capacity * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    T* data = static_cast<T*>(std::aligned_alloc(kAlignment, bytes));
    if (data == nullptr) return false;
    std::uninitialized_move(begin(), end(), data);
    std::destroy(begin(), end());
    std::free(std::exchange(data_, data));  // NOLINT(cppcoreguidelines-no-malloc)
    capacity_ = capacity;
    return true;
  }

  // Grows to `size`. New elements of a plain type are left unwritten, and their pages untouched.
  [[nodiscard]] bool grow(std::size_t size) {
    if (size <= size_) return true;
    if (!reserve(size)) return false;
    std::uninitialized_default_construct(end(), data_ + size);
    size_ = size;
    return true;
  }

  [[nodiscard]] bool push(T value) {
    if (size_ == capacity_ && !reserve(2 * size_ + 16)) return false;
    new (data_ + size_++) T(std::move(value));
    return true;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] T* begin() { return data_; }
  [[nodiscard]] T* end() { return data_ + size_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace raypick
