// Things by id. An id is never given out again, and a thing never moves in memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "pick/math/buffer.h"
#include "pick/objects/status.h"

namespace raypick {

// How many geometries, and how many meshes, a picker holds at once.
inline constexpr std::uint32_t kMaxIds = 1'000'000;

template <typename T>
class Registry {
 public:
  // Adds a default thing, which remove_newest() can take back with its id.
  Result add() {
    if (size_ == kMaxIds || next_id_ == INT32_MAX) return {Status::kTooMany};
    Entry entry{next_id_, {}};
    if (!entry.thing.grow(1) || !entries_.push(std::move(entry))) return {Status::kOutOfMemory};
    ++size_;
    return {Status::kOk, next_id_++};
  }

  // For an empty registry, which may start at -1 to keep one thing out of the way of the others.
  void set_first_id(std::uint32_t id) { next_id_ = id; }

  void remove_newest() { remove(--next_id_, true); }

  [[nodiscard]] T* find(std::uint32_t id) { return const_cast<T*>(std::as_const(*this).find(id)); }

  [[nodiscard]] const T* find(std::uint32_t id) const {
    const std::size_t at = place_of(id);
    return at < entries_.size() && entries_[at].id == id ? entries_[at].thing.data() : nullptr;
  }

  // It must be there. Its entry stays, empty, until half of the entries are.
  void remove(std::uint32_t id, bool is_newest = false) {
    entries_[place_of(id)].thing = {};
    --size_;
    if (is_newest) return entries_.resize(entries_.size() - 1);
    if (2 * size_ >= entries_.size()) return;
    const auto is_empty = [](const Entry& entry) { return entry.thing.empty(); };
    entries_.resize(std::remove_if(entries_.begin(), entries_.end(), is_empty) - entries_.begin());
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }

  // In the order of their ids.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Entry& entry : entries_) {
      if (!entry.thing.empty()) visit(entry.thing[0]);
    }
  }

 private:
  struct Entry {
    std::uint32_t id = 0;
    Buffer<T> thing;  // One, or none after its removal.
  };

  [[nodiscard]] std::size_t place_of(std::uint32_t id) const {
    // Until things are removed, an id is its own place.
    if (id < entries_.size() && entries_[id].id == id) return id;
    const auto is_lower = [id](const Entry& entry) { return entry.id + 1 < id + 1; };
    return std::partition_point(entries_.begin(), entries_.end(), is_lower) - entries_.begin();
  }

  Buffer<Entry> entries_;
  std::uint32_t size_ = 0;
  std::uint32_t next_id_ = 0;
};

}  // namespace raypick
