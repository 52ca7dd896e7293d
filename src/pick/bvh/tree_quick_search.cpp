// Tree::along() rearranged for speed. That search spends most of its time waiting: on branches that
// the processor guessed wrong, and for each node to arrive from memory. Here a node is opened
// without a branch, and there is always another node to work on meanwhile.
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
  std::array<std::uint32_t, 4 * NodesAtATime*(Tree::kMaxDepth + 2)> nodes;
  std::array<float, 4 * NodesAtATime*(Tree::kMaxDepth + 2)> distances;
};

// One ray's way through the tree. The nodes that it has yet to open wait on a stack, nearest on
// top.
class Search {
 public:
  template <typename Stack>
  void start(const Tree& tree, const Ray& ray, const Range& range, Stack& stack) {
    probe_ = NodeRay(ray.origin - tree.origin(), ray.direction);
    near_ = Float4::all(box_distance(range.near));
    far_ = Float4::all(box_distance(range.far));
    stack.nodes[0] = 0;
    size_ = 1;
  }

  [[nodiscard]] bool is_done() const { return size_ == 0; }

  template <typename Stack>
  std::uint32_t pop(const Stack& stack) {
    return stack.nodes[--size_];
  }

  // Pushes the child nodes that the ray crosses, and returns a bit for each item that it crosses.
  template <typename Stack>
  unsigned open(const Node& node, Stack& stack) {
    Float4 enter = near_;
    const Bits4 crossed = probe_.cross(node, enter, far_);
    const Bits4 children = Bits4::load(node.children.data());
    const Bits4 to_push = crossed & where_top_bit_is_clear(children);
    // All four lanes are written, with those that do not count last and so above the top.
    const Bits4 order = descending(choose(to_push, enter, Float4::all(-kFloatInfinity)));
    const unsigned size = size_;
    reorder(children, order).store(&stack.nodes[size]);
    as_floats(reorder(as_bits(enter), order)).store(&stack.distances[size]);
    size_ = size + std::popcount(top_bits(to_push));
    return top_bits(crossed) ^ top_bits(to_push);
  }

  // After a hit: drops the nodes that start beyond it.
  template <typename Stack>
  void shorten(double far, Stack& stack) {
    const float limit = box_distance(far);
    far_ = Float4::all(limit);
    const unsigned size = size_;
    unsigned kept = 0;
    for (unsigned i = 0; i < size; ++i) {
      const float distance = stack.distances[i];
      stack.nodes[kept] = stack.nodes[i];
      stack.distances[kept] = distance;
      kept += distance <= limit ? 1 : 0;
    }
    size_ = kept;
  }

 private:
  NodeRay probe_;
  Float4 near_{};
  Float4 far_{};
  unsigned size_ = 0;
};

}  // namespace

// In each round the nearest few nodes are fetched together, then opened with the nearest last.
void Tree::along_quickly(const Ray& ray, const Range& range, Offer offer, Records records) const {
  if (size() == 0) return;
  constexpr unsigned kNodesAtATime = 3;
  const Node* const nodes = nodes_.data();
  Stack<kNodesAtATime> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): written first.
  Search search;
  search.start(*this, ray, range, stack);
  double far = range.far;
  do {
    std::array<const Node*, kNodesAtATime> round{};
    unsigned count = 0;
    do {
      round[count] = nodes + search.pop(stack);
      round[count]->fetch();
    } while (++count < kNodesAtATime && !search.is_done());

    unsigned items = 0;
    do {
      items = items << 4 | search.open(*round[--count], stack);
    } while (count > 0);

    const auto first_of = [&](unsigned bits) {
      const int bit = std::countr_zero(bits);
      return round[bit / 4]->children[bit % 4] & ~kItem;
    };
    if (items == 0) continue;
    for (unsigned rest = records.size == 0 ? 0 : items; rest != 0; rest &= rest - 1) {
      records.fetch(first_of(rest));
    }
    for (; items != 0; items &= items - 1) {
      if (offer(first_of(items), far)) search.shorten(far, stack);
    }
  } while (!search.is_done());
}

// In each round every ray opens one node. Then those that met items test them, and those that have
// finished make way for new rays.
void Tree::along_many(std::uint32_t count, FunctionRef<bool(Errand&)> aim,
                      FunctionRef<bool(std::uint32_t, Errand&)> offer, Records records) const {
  if (size() == 0) return;
  struct Runner {  // NOLINT(cppcoreguidelines-pro-type-member-init): the stack is written first.
    Search search;
    const Node* node = nullptr;
    unsigned items = 0;
    Errand errand;
    Stack<1> stack;
  };
  constexpr std::size_t kRunners = 32;
  std::array<Runner, kRunners> runners;
  std::array<Runner*, kRunners> running{};
  std::array<Runner*, kRunners> stopped{};
  std::size_t running_count = 0;
  std::size_t stopped_count = 0;
  for (Runner& runner : runners) stopped[stopped_count++] = &runner;

  const Node* const nodes = nodes_.data();
  std::uint32_t started = 0;
  do {
    for (Runner* runner : std::span(stopped.data(), stopped_count)) {
      auto& [search, node, items, errand, stack] = *runner;
      for (; items != 0; items &= items - 1) {
        const std::uint32_t item = node->children[std::countr_zero(items)];
        if (offer(item & ~kItem, errand)) search.shorten(errand.range.far, stack);
      }
      while (search.is_done() && started < count) {
        errand.index = started++;
        if (aim(errand)) search.start(*this, errand.ray, errand.range, stack);
      }
      if (!search.is_done()) running[running_count++] = runner;
    }

    stopped_count = 0;
    for (Runner* runner : std::span(running.data(), std::exchange(running_count, 0))) {
      const Node* const node = nodes + runner->search.pop(runner->stack);
      const unsigned items = runner->search.open(*node, runner->stack);
      runner->node = node;
      runner->items = items;
      const unsigned stops = (items | (runner->search.is_done() ? 1U : 0U)) != 0 ? 1 : 0;
      stopped[stopped_count] = running[running_count] = runner;
      stopped_count += stops;
      running_count += 1 - stops;
    }

    std::array<std::uint32_t, kRunners> ids{};
    std::size_t id_count = 0;
    for (const Runner* runner : std::span(stopped.data(), stopped_count)) {
      ids[id_count] = runner->node->children[std::countr_zero(runner->items) % 4] & ~kItem;
      id_count += runner->items != 0 ? 1 : 0;
    }
    for (const std::uint32_t id : std::span(ids.data(), id_count)) records.fetch(id);
  } while (running_count + stopped_count > 0);
}

}  // namespace raypick
