// The edits of a set of trees: finding the crowds that need a tree of their own, and moving items
// between the trees.
#include <algorithm>
#include <cassert>

#include "pick/bvh/tree_set.h"

namespace raypick {
namespace {

// Testing all of a smaller crowd is quick enough.
constexpr std::uint32_t kLeastIslandSize = 64;

// A place is crowded if this many boxes hold it only for being blurred, among so many that do.
constexpr unsigned kLeastFalseBoxes = 4;
constexpr unsigned kMostBoxesToProbe = 16;

// How far an island reaches, in item sizes. At its edge the padding is a quarter of an item.
constexpr double kIslandReach = 0x1p18;

// A prime, so that edits which take turns between places are all sampled.
constexpr std::uint32_t kEditsBetweenProbes = 37;

// False for NaN, which is the centre of an empty box.
bool holds(const Box& box, Float4 point) {
  return (at_most(box.low, point) & at_most(point, box.high) & 7U) == 7U;
}

Float4 centre_of(std::uint32_t id, const Tree::Items& items) {
  return items.box(id, Vec3(0)).centre();
}

// Offers the items whose boxes come within `reach` of a point, until `offer` returns false.
void search_around(const Tree& tree, const Vec3& point, double reach,
                   FunctionRef<bool(std::uint32_t)> offer) {
  const auto bound = [&](const Affine& box) {
    const Vec3 gap = absolute(box[3] - point) - half_extent(box);
    return max(0.0, max(max(gap.x, gap.y), gap.z));
  };
  tree.search({bound, reach}, {}, [&](std::uint32_t id) {
    if (!offer(id)) reach = Measure::kStop;
  });
}

}  // namespace

// To the main tree, an island's items are empty.
class TreeSet::MainItems final : public Items {
 public:
  MainItems(const TreeSet& set, const Items& all) : set_(set), all_(all) {}

  void bounds(std::span<const std::uint32_t> ids, const Vec3& origin, Box* boxes) const override {
    all_.bounds(ids, origin, boxes);
    for (std::size_t i = 0; set_.island_count_ > 0 && i < ids.size(); ++i) {
      if (set_.place_of(ids[i]) != 0) boxes[i] = {};
    }
  }

 private:
  const TreeSet& set_;
  const Items& all_;
};

class TreeSet::IslandItems final : public Items {
 public:
  IslandItems(const Island& island, const Items& all) : island_(island), all_(all) {}

  void bounds(std::span<const std::uint32_t> indices, const Vec3& origin,
              Box* boxes) const override {
    for (const std::uint32_t index : indices) {
      const std::uint32_t id = island_.ids[index];
      *boxes++ = (id & kFree) != 0 ? Box{} : all_.box(id, origin);
    }
  }

 private:
  const Island& island_;
  const Items& all_;
};

void TreeSet::build(const Items& items) {
  islands_ = {};
  places_ = {};
  island_count_ = 0;
  edits_ = 0;
  main_.build(items);
  find_islands(items);
}

void TreeSet::refit(const Items& items) {
  // Edits leave the nodes out of order, which slows every refit, and so many have paid for a build.
  if (edits_ > size() / 2) return build(items);
  for (Island& island : islands_) {
    if (island.count > 0 && !island.tree.try_refit(IslandItems(island, items))) return build(items);
  }
  // An empty tree cannot be refitted, but its build is quick if it stays empty.
  if (main_.is_empty()) {
    main_.build(MainItems(*this, items));
  } else if (!main_.try_refit(MainItems(*this, items))) {
    return build(items);
  }
  find_islands(items);
}

void TreeSet::update(std::uint32_t id, const Items& items) {
  if (island_count_ > 0) {
    const Float4 centre = centre_of(id, items);
    if (const std::uint32_t place = place_of(id); place != 0) {
      Island& island = islands_[(place >> kIndexBits) - 1];
      if (holds(island.region, centre))
        return island.tree.update(place & kIndexMask, IslandItems(island, items));
      leave(island, id, items);
    }
    for (Island& island : islands_) {
      if (!holds(island.region, centre) || !make_room(island, 1)) continue;
      island.tree.update(join(island, id), IslandItems(island, items));
      break;
    }
  }
  main_.update(id, MainItems(*this, items));
  if (++edits_ % kEditsBetweenProbes != 0 || main_.is_empty()) return;
  // The tree may have moved its origin to the edits, and away from the other items.
  for (const std::uint32_t sample : {id, main_.sample_item(edits_, false)})
    (void)split_off_crowd(sample, items);
}

void TreeSet::find_islands(const Items& items) {
  if (size() < 2 * kLeastIslandSize) return;
  const std::uint32_t samples = std::clamp(size() / 32, 8U, 64U);
  for (std::uint32_t i = 0, left = samples; left > 0 && !main_.is_empty(); ++i) {
    left = split_off_crowd(main_.sample_item(i, i % 2 == 0), items) ? samples : left - 1;
  }
}

// Makes an island around an item of the main tree, if it is in a crowd.
bool TreeSet::split_off_crowd(std::uint32_t id, const Items& items) {
  if (island_count_ == kMaxIslands || !main_.is_blurred(id)) return false;
  const Float4 centre = centre_of(id, items);
  const Vec3 near = from_lanes(centre);
  const Box box = items.box(id, near);
  if (box.is_empty() || !is_crowded(near + from_lanes(box.centre()), items)) return false;

  const double reach = min(kIslandReach * lane<0>(largest(box.high - box.low)),
                           largest_magnitude(near - main_.origin()) / 4);
  const Float4 half = splat(reach);
  const Box region = Box::padded(centre - half, centre + half);
  Buffer<std::uint32_t> crowd;
  search_around(main_, near, reach, [&](std::uint32_t other) {
    return !holds(region, centre_of(other, items)) || crowd.push(other);
  });
  if (crowd.size() < kLeastIslandSize) return false;

  std::size_t free = 0;
  while (free < islands_.size() && islands_[free].count > 0) ++free;
  if (!islands_.grow(free + 1)) return false;
  Island& island = islands_[free];
  if (!make_room(island, static_cast<std::uint32_t>(crowd.size()))) {
    island = {};
    return false;
  }
  island.region = region;
  ++island_count_;
  for (const std::uint32_t member : crowd) join(island, member);
  island.tree.build(IslandItems(island, items));
  // Removing one item takes about as long as building with ten.
  if (crowd.size() > size() / 10) {
    main_.build(MainItems(*this, items));
  } else {
    for (const std::uint32_t member : crowd) main_.update(member, MainItems(*this, items));
  }
  return true;
}

// Items that truly overlap, as parked ones do, gain nothing from an island.
bool TreeSet::is_crowded(const Vec3& point, const Items& items) const {
  const Vec3 origin = from_lanes(to_lanes(point));
  unsigned offered = 0;
  unsigned false_boxes = 0;
  search_around(main_, point, 0, [&](std::uint32_t id) {
    false_boxes += holds(items.box(id, origin), to_lanes(point - origin)) ? 0 : 1;
    return ++offered < kMostBoxesToProbe;
  });
  return false_boxes >= kLeastFalseBoxes;
}

bool TreeSet::make_room(Island& island, std::uint32_t more) {
  const std::size_t known = places_.size();
  if (known < size()) {
    if (!places_.make_room(size())) return false;
    places_.resize(size());
    std::fill(places_.begin() + known, places_.end(), 0);
  }
  const std::uint32_t count = island.count + more;
  auto index = static_cast<std::uint32_t>(island.ids.size());
  if (count <= index) return true;
  if (!island.ids.make_room(count) || !island.tree.resize(count)) return false;
  island.ids.resize(count);
  for (; index < count; ++index) island.ids[index] = kFree | (index + 1);
  return true;
}

// Returns the item's index there. Both trees are left to the caller.
std::uint32_t TreeSet::join(Island& island, std::uint32_t id) {
  const std::uint32_t index = island.first_free;
  island.first_free = std::exchange(island.ids[index], id) & ~kFree;
  ++island.count;
  places_[id] = static_cast<std::uint32_t>(&island - islands_.data() + 1) << kIndexBits | index;
  return index;
}

void TreeSet::leave(Island& island, std::uint32_t id, const Items& items) {
  const std::uint32_t index = std::exchange(places_[id], 0) & kIndexMask;
  island.ids[index] = kFree | std::exchange(island.first_free, index);
  island.tree.update(index, IslandItems(island, items));
  if (--island.count > 0) return;
  island = {};
  --island_count_;
}

void TreeSet::validate([[maybe_unused]] const Items& items) const {
#ifndef NDEBUG
  main_.validate(MainItems(*this, items));
  std::uint32_t islands = 0;
  auto members =
      std::count_if(places_.begin(), places_.end(), [](std::uint32_t place) { return place != 0; });
  for (std::uint32_t number = 1; number <= islands_.size(); ++number) {
    const Island& island = islands_[number - 1];
    island.tree.validate(IslandItems(island, items));
    for (std::uint32_t index = 0; index < island.ids.size(); ++index) {
      const std::uint32_t id = island.ids[index];
      assert((id & kFree) != 0 || (id < size() && places_[id] == (number << kIndexBits | index)));
    }
    islands += island.count > 0 ? 1 : 0;
    members -= island.count;
  }
  assert(islands == island_count_ && members == 0);
#endif
}

}  // namespace raypick
