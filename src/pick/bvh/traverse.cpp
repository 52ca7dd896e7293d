// The traversal of one ray and of a batch. A plain traversal, which trace.cpp has, spends most of
// its time waiting: on branches that the processor guessed wrong, and for each node to arrive from
// memory. Here a node is opened without a branch, and there is always another to work on meanwhile.
#include <array>
#include <bit>

#include "pick/bvh/tree.h"

namespace raypick {
namespace {

// For each outcome of the six comparisons in descending(), the order that sorts the lanes.
constexpr auto kOrders = [] {
  constexpr std::array<unsigned, 6> kLeft{0, 1, 2, 0, 0, 1};
  constexpr std::array<unsigned, 6> kRight{1, 2, 3, 3, 2, 3};
  std::array<std::array<std::uint32_t, 4>, 64> orders{};
  for (unsigned outcome = 0; outcome < orders.size(); ++outcome) {
    std::array<unsigned, 4> ranks{};
    for (unsigned i = 0; i < 6; ++i) ++ranks[(outcome >> i & 1U) != 0 ? kLeft[i] : kRight[i]];
    for (unsigned i = 0; i < 4; ++i) orders[outcome][ranks[i]] = from_lane(i);
  }
  return orders;
}();

Bits4 descending(Float4 a) {
  const unsigned four = at_most(shuffle<0, 1, 2, 0>(a, a), shuffle<1, 2, 3, 3>(a, a));
  const unsigned two = at_most(a, shuffle<2, 3, 2, 3>(a, a)) & 3U;
  return Bits4::load(kOrders[two << 4 | four].data());
}

// Opening n nodes at a time leaves at most 4n waiting at each depth.
template <std::size_t NodesAtATime>
struct Stack {
  static constexpr unsigned kLanes = 4 * NodesAtATime;
  std::array<std::uint32_t, 4 * NodesAtATime*(Tree::kMaxDepth + 2)> children;
  std::array<float, 4 * NodesAtATime*(Tree::kMaxDepth + 2)> distances;

  // Puts the chosen lanes on top of `size` entries, the nearest last, and returns the new size.
  // All four are written, with those that do not count above the top.
  [[gnu::always_inline]] unsigned push(unsigned size, Bits4 lanes, Float4 enter, Bits4 chosen) {
    const Bits4 order = descending(choose(chosen, enter, Float4::all(-kFloatInfinity)));
    reorder(lanes, order).store(&children[size]);
    as_floats(reorder(as_bits(enter), order)).store(&distances[size]);
    return size + std::popcount(top_bits(chosen));
  }
};

// One ray's way through the tree. The nodes that it has yet to open wait on a stack, nearest on
// top.
class Traversal {
 public:
  template <typename Stack>
  void start(const Tree& tree, const TreeRay& ray, const Range& range, Stack& stack) {
    ray_ = tree.node_ray(ray);
    near_ = ray_.along(range.near);
    far_ = ray_.along(range.far);
    stack.children[0] = 0;
    size_ = 1;
  }

  [[nodiscard]] bool is_done() const { return size_ == 0; }

  template <typename Stack>
  std::uint32_t pop(const Stack& stack) {
    return stack.children[--size_];
  }

  // Pushes the child nodes that the ray crosses, and returns a bit for each item that it crosses.
  // `entries` gets the distance to each box.
  template <typename Stack>
  unsigned open(const Node& node, Stack& stack, float* entries) {
    count_work();
    Float4 enter = near_;
    const Bits4 crossed = ray_.cross(node, enter, far_);
    enter.store(entries);
    const Bits4 children = node.child_bits();
    const Bits4 to_push = crossed & where_top_bit_is_clear(children);
    size_ = stack.push(size_, children, enter, to_push);
    return top_bits(crossed) ^ top_bits(to_push);
  }

  // Tests the items that have a bit, nearest first, until the rest start beyond a hit.
  template <typename Stack, typename Test>
  void test_items(unsigned items, const float* entries, const Range& range, Stack& stack,
                  Test test) {
    double far = range.far;
    while (items != 0) {
      int nearest = std::countr_zero(items);
      for (unsigned rest = items & (items - 1); rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        nearest = entries[bit] < entries[nearest] ? bit : nearest;
      }
      items &= ~(1U << nearest);
      test(nearest);
      if (range.far == far) continue;
      far = range.far;
      far_ = ray_.along(far);
      drop_beyond_far(stack);
      unsigned near_enough = 0;
      for (unsigned first = 0; first < Stack::kLanes; first += 4) {
        near_enough |= at_most(Float4::load(entries + first), far_) << first;
      }
      items &= near_enough;
    }
  }

 private:
  template <typename Stack>
  void drop_beyond_far(Stack& stack) {
    const float limit = lane<0>(far_);
    const unsigned size = size_;
    unsigned kept = 0;
    for (unsigned i = 0; i < size; ++i) {
      const float distance = stack.distances[i];
      stack.children[kept] = stack.children[i];
      stack.distances[kept] = distance;
      kept += distance <= limit ? 1 : 0;
    }
    size_ = kept;
  }

  NodeRay ray_;
  Float4 near_{};
  Float4 far_{};
  unsigned size_ = 0;
};

}  // namespace

// Items wait on the stack with the nodes, so that none is tested before a nearer one.
[[gnu::noinline]] void Tree::traverse_in_order(const TreeRay& given, const Range& range,
                                               Leaf leaf) const {
  const Node* const nodes = nodes_.data();
  const NodeRay ray = node_ray(given);
  const Float4 near = ray.along(range.near);
  Float4 far = ray.along(range.far);
  Stack<1> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): written first.
  unsigned size = 0;
  for (Child child = Child::node(kRoot);;) {
    count_work();
    // Should this node lead nowhere, the next is on its way from memory by then.
    if (size > 0) {
      const Child next = Child::from_bits(stack.children[size - 1]);
      nodes[next.is_node() ? next.index() : kRoot].fetch();
    }
    const Node& node = nodes[child.index()];
    Float4 enter = near;
    const Bits4 crossed = ray.cross(node, enter, far);
    size = stack.push(size, node.child_bits(), enter, crossed);
    for (;;) {
      if (size == 0) return;
      child = Child::from_bits(stack.children[--size]);
      if (stack.distances[size] > lane<0>(far)) continue;
      if (child.is_node()) break;
      leaf(child.index());
      far = ray.along(range.far);
    }
  }
}

void Tree::traverse(const TreeRay& ray, const Range& range, Leaf leaf,
                    const Records& records) const {
  if (is_empty()) return;
  // A lone item, such as the only mesh, has its own first test, which is no slower than its box's.
  if (leaf_count_ == 1 && nodes_[kRoot].filled_lanes() == 1)
    return leaf(nodes_[kRoot].children[0].index());
  // An item without a record is a search of its own, which a nearer hit may spare.
  if (nodes_at_a_time_ == 1 || records.size == 0) return traverse_in_order(ray, range, leaf);
  traverse_in_rounds(ray, range, leaf, records);
}

// In each round the nearest few nodes are fetched together, then opened with the nearest last.
[[gnu::noinline]] void Tree::traverse_in_rounds(const TreeRay& ray, const Range& range, Leaf leaf,
                                                const Records& records) const {
  const Node* const nodes = nodes_.data();
  Stack<kMostNodesAtATime> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): written first.
  const unsigned nodes_at_a_time = nodes_at_a_time_;
  std::array<float, 4 * kMostNodesAtATime> entries{};
  Traversal traversal;
  traversal.start(*this, ray, range, stack);
  do {
    std::array<const Node*, kMostNodesAtATime> round{};
    unsigned count = 0;
    do {
      round[count] = nodes + traversal.pop(stack);
      round[count]->fetch();
    } while (++count < nodes_at_a_time && !traversal.is_done());

    unsigned items = 0;
    do {
      --count;
      items = items << 4 | traversal.open(*round[count], stack, &entries[4 * count]);
    } while (count > 0);

    if (items == 0) continue;
    const auto item_at = [&](int bit) { return round[bit / 4]->children[bit % 4].index(); };
    for (unsigned rest = items; rest != 0; rest &= rest - 1) {
      records.fetch(item_at(std::countr_zero(rest)));
    }
    traversal.test_items(items, entries.data(), range, stack, [&](int bit) { leaf(item_at(bit)); });
  } while (!traversal.is_done());
}

// In each round every ray opens one node. Then those that met items test them, and those that have
// finished make way for new rays.
void Tree::traverse_batch(std::uint32_t count, FunctionRef<bool(BatchRay&)> start,
                          FunctionRef<void(std::uint32_t, BatchRay&)> leaf, Records records) const {
  if (is_empty()) return;
  struct Stream {  // NOLINT(cppcoreguidelines-pro-type-member-init): the stack is written first.
    Traversal traversal;
    const Node* node = nullptr;
    unsigned items = 0;
    std::array<float, 4> entries;
    BatchRay ray;
    Stack<1> stack;
  };
  constexpr std::size_t kStreams = 32;
  std::array<Stream, kStreams> streams;
  std::array<Stream*, kStreams> running{};
  std::array<Stream*, kStreams> stopped{};
  std::size_t running_count = 0;
  std::size_t stopped_count = 0;
  for (Stream& stream : streams) stopped[stopped_count++] = &stream;

  const Node* const nodes = nodes_.data();
  std::uint32_t started = 0;
  do {
    for (Stream* stream : std::span(stopped.data(), stopped_count)) {
      auto& [traversal, node, items, entries, ray, stack] = *stream;
      traversal.test_items(items, entries.data(), ray.range, stack, [&](int lane) {
        leaf(stream->node->children[lane].index(), stream->ray);
      });
      while (traversal.is_done() && started < count) {
        ray.index = started++;
        if (start(ray)) traversal.start(*this, {ray.ray}, ray.range, stack);
      }
      if (!traversal.is_done()) running[running_count++] = stream;
    }

    stopped_count = 0;
    for (Stream* stream : std::span(running.data(), std::exchange(running_count, 0))) {
      const Node* const node = nodes + stream->traversal.pop(stream->stack);
      const unsigned items = stream->traversal.open(*node, stream->stack, stream->entries.data());
      stream->node = node;
      stream->items = items;
      const unsigned stops = (items | (stream->traversal.is_done() ? 1U : 0U)) != 0 ? 1 : 0;
      stopped[stopped_count] = running[running_count] = stream;
      stopped_count += stops;
      running_count += 1 - stops;
    }

    if (records.size == 0) continue;
    std::array<std::uint32_t, kStreams> ids{};
    std::size_t id_count = 0;
    for (const Stream* stream : std::span(stopped.data(), stopped_count)) {
      ids[id_count] = stream->node->children[std::countr_zero(stream->items) % 4].index();
      id_count += stream->items != 0 ? 1 : 0;
    }
    for (const std::uint32_t id : std::span(ids.data(), id_count)) records.fetch(id);
  } while (running_count + stopped_count > 0);
}

}  // namespace raypick
