// The converters that the registrations generated from web/wasm are written in. Each has the type
// that embind carries (`Js`), and the way to C++ (`in`) and back (`out`).
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "pick/hit.h"

namespace raypick {
// JavaScript has a class of the shorter name.
using ObjectId = Object;
}  // namespace raypick

namespace raypick::wire {

using emscripten::val;

// What embind converts by itself: strings and the registered records.
template <typename T>
struct Plain {
  using Js = const T&;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): embind keeps it for the call.
  static const T& in(const T& value) { return value; }
  static T out(T value) { return value; }
};

// Also a boolean.
template <typename T>
struct Integer {
  using Js = T;
  static T in(T value) { return value; }
  static T out(T value) { return value; }
};

template <typename T>
struct Number {
  using Js = T;
  static T in(T value) { return value; }
  // Adding zero turns -0 into 0, which JavaScript's deep comparisons tell apart.
  static T out(T value) { return value + T{0}; }
};

template <typename T>
struct Enum {
  using Js = int;
  static T in(int value) { return static_cast<T>(value); }
  static int out(T value) { return static_cast<int>(value); }
};

// An object that stays in wasm memory. JavaScript holds its address, which is 0 for none.
template <typename T>
struct Handle {
  using Js = std::uint32_t;
  static T& in(Js address) { return *reinterpret_cast<T*>(address); }
  static Js out(const T* object) { return reinterpret_cast<Js>(object); }
};

template <typename Converter>
auto from_val(const val& value) {
  return Converter::in(value.as<std::decay_t<typename Converter::Js>>());
}

template <typename Converter>
struct Optional {
  using Js = const val&;

  static auto in(const val& value) {
    return value.isUndefined() ? std::nullopt : std::optional(from_val<Converter>(value));
  }

  template <typename T>
  static val out(const std::optional<T>& value) {
    return value ? val(Converter::out(*value)) : val::undefined();
  }
};

template <typename Converter>
struct List {
  using Js = const val&;

  static auto in(const val& list) {
    std::vector<decltype(from_val<Converter>(list))> items(list["length"].as<unsigned>());
    for (unsigned i = 0; i < items.size(); ++i) items[i] = from_val<Converter>(list[i]);
    return items;
  }

  template <typename Items>
  static val out(const Items& items) {
    val list = val::array();
    unsigned index = 0;
    for (const auto& item : items) list.set(index++, val(Converter::out(item)));
    return list;
  }
};

// Copied whole, in both directions.
template <typename T>
struct TypedArray {
  using Js = const val&;

  static std::vector<T> in(const val& array) {
    return emscripten::convertJSArrayToNumberVector<T>(array);
  }

  template <typename Items>
  static val out(const Items& items) {
    const val view(emscripten::typed_memory_view<T>(items.size(), items.data()));
    return view.call<val>("slice");
  }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wconversion"

// Registers a field. A member that needs no conversion goes by its pointer, since embind then
// shares one getter and one setter among all the fields of that type.
template <typename Converter, auto kMember, bool kIsWritable, typename Record>
void add_field(emscripten::value_object<Record>& record, const char* name) {
  using Member = std::remove_reference_t<decltype(std::declval<Record&>().*kMember)>;
  if constexpr (std::is_same_v<Converter, Plain<Member>> ||
                std::is_same_v<Converter, Integer<Member>>) {
    record.field(name, kMember);
  } else {
    record.field(
        name, +[](const Record& self) { return Converter::out(self.*kMember); },
        +[]([[maybe_unused]] Record& self, [[maybe_unused]] typename Converter::Js value) {
          if constexpr (kIsWritable) self.*kMember = Converter::in(value);
        });
  }
}

#pragma GCC diagnostic pop

}  // namespace raypick::wire
