// The modules' only use of sprintf is embind's "%p", in the error about a type that was never
// registered. The linker's --wrap sends it here, which spares each module 3 kB of printf.
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <string_view>

// The prefix is the linker's. Clang calls siprintf for a sprintf with no floating-point argument.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_siprintf(char* text, const char* format, ...) {
  if (std::string_view(format) != "%p") std::abort();
  std::va_list arguments;
  va_start(arguments, format);
  const auto address = reinterpret_cast<std::uintptr_t>(va_arg(arguments, void*));
  va_end(arguments);

  constexpr int kDigits = 2 * sizeof(address);
  for (int i = 0; i < kDigits; ++i) {
    text[i] = "0123456789abcdef"[address >> 4 * (kDigits - 1 - i) & 15];
  }
  text[kDigits] = '\0';
  return kDigits;
}
