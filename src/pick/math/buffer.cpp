#include "pick/math/buffer.h"

#include <cstddef>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#else
#include <cstdlib>
#endif

namespace raypick {
namespace {

constexpr std::size_t kHeadroom = 16'384;

void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
#ifdef _WIN32
  return _aligned_malloc(bytes, alignment);
#else
  return std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
#endif
}

}  // namespace

void* allocate_memory(std::size_t bytes, std::size_t alignment) {
  alignment = std::max(alignment, alignof(std::max_align_t));
  void* const memory = allocate_aligned(bytes, alignment);
  // Volatile, or the compiler would drop an allocation that nothing uses.
  void* volatile headroom = allocate_aligned(kHeadroom, alignof(std::max_align_t));
  const bool has_headroom = headroom != nullptr;
  free_memory(headroom);
  if (!has_headroom) free_memory(memory);
  return has_headroom ? memory : nullptr;
}

void free_memory(void* memory) {
#ifdef _WIN32
  _aligned_free(memory);
#else
  std::free(memory);
#endif
}

}  // namespace raypick
