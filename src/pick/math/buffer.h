// An array whose allocations can fail. The wasm has no exceptions, so std::vector would abort.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace raypick {

// Memory for free_memory(), or null. It always leaves a little for the small, short-lived objects
// that cannot report a failure, such as embind's records.
void* allocate_memory(std::size_t bytes, std::size_t alignment);
void free_memory(void* memory);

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
    free_memory(data_);
  }

  // Each of these returns false, and changes nothing, when memory runs out.
  [[nodiscard]] bool reserve(std::size_t capacity) {
    if (capacity <= capacity_) return true;
    if (capacity > (~std::size_t{0} >> 1) / sizeof(T)) return false;
    T* data = static_cast<T*>(allocate_memory(capacity * sizeof(T), alignof(T)));
    if (data == nullptr) return false;
    std::uninitialized_move(begin(), end(), data);
    std::destroy(begin(), end());
    free_memory(std::exchange(data_, data));
    capacity_ = capacity;
    return true;
  }

  // reserve() for a buffer that grows little by little, which is then seldom copied.
  [[nodiscard]] bool make_room(std::size_t size) {
    return size <= capacity_ || reserve(std::max(size, capacity_ + capacity_ / 2)) || reserve(size);
  }

  // Grows to `size`. New elements of a plain type are left unwritten, and their pages untouched.
  [[nodiscard]] bool grow(std::size_t size) {
    if (!reserve(size)) return false;
    if (size > size_) resize(size);
    return true;
  }

  [[nodiscard]] bool push(T value) {
    if (!make_room(size_ + 1)) return false;
    new (data_ + size_++) T(std::move(value));
    return true;
  }

  // Within the capacity, so it cannot fail.
  void resize(std::size_t size) {
    assert(size <= capacity_);
    if (size < size_) std::destroy(data_ + size, end());
    if (size > size_) std::uninitialized_default_construct(end(), data_ + size);
    size_ = size;
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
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
