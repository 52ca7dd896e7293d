// A borrowed callback that never allocates. It must not outlive what it refers to.
// Hot paths pass it by reference: a copy reads as one number what was just written as two, which
// makes the processor wait for all that came before.
#pragma once

#include <type_traits>

namespace raypick {

template <typename Signature>
class FunctionRef;

template <typename Result, typename... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  FunctionRef() = default;

  template <typename Callable,
            typename = std::enable_if_t<!std::is_same_v<Callable, FunctionRef> &&
                                        std::is_invocable_v<const Callable&, Arguments...>>>
  FunctionRef(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(arguments...);
        }) {}

  explicit operator bool() const { return call_ != nullptr; }
  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_ = nullptr;
  Result (*call_)(const void*, Arguments...) = nullptr;
};

}  // namespace raypick
