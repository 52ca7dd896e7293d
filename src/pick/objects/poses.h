// What a described cube was made from. Its matrix cannot give that back if it is flat or mirrored.
#pragma once

#include <cstdint>

#include "pick/math/buffer.h"
#include "pick/math/space.h"

namespace raypick {

struct Pose {
  Vec3 position{0};
  Vec4 rotation{0, 0, 0, 1};  // A quaternion x, y, z, w, of any length but zero.
  Vec3 scale{1};

  [[nodiscard]] Affine matrix() const { return from_pose(position, rotation, scale); }
};

// Rotations and scales by id; positions are in the matrices. They lie in pages that are made on
// first use, so a few described cubes among a million packed ones cost little.
class Poses {
 public:
  struct Entry {
    Vec4 rotation{0};  // Zero for a cube that has no pose.
    Vec3 scale{0};
  };

  // Null if the cube has none.
  [[nodiscard]] const Entry* find(std::uint32_t id) const {
    if (id / kPageSize >= pages_.size() || pages_[id / kPageSize].empty()) return nullptr;
    const Entry& entry = pages_[id / kPageSize][id % kPageSize];
    return entry.rotation == Vec4(0) ? nullptr : &entry;
  }

  // The place for a cube's pose. Null when memory runs out.
  [[nodiscard]] Entry* make(std::uint32_t id) {
    const std::uint32_t page = id / kPageSize;
    if (!pages_.make_room(page + 1) || !pages_.grow(page + 1) || !pages_[page].grow(kPageSize)) {
      return nullptr;
    }
    return &pages_[page][id % kPageSize];
  }

  void forget(std::uint32_t id) {
    if (find(id) != nullptr) pages_[id / kPageSize][id % kPageSize] = {};
  }

 private:
  static constexpr std::uint32_t kPageSize = 128;

  Buffer<Buffer<Entry>> pages_;
};

}  // namespace raypick
