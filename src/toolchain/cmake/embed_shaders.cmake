# Writes the files in SHADERS to HEADER as string constants, without comments or spare spaces.
# Line breaks stay, so that a driver's error messages give the file's own line numbers.
cmake_minimum_required(VERSION 3.20)

set(text "// Generated from shaders/.\n#pragma once\n\nnamespace raypick::shaders {\n")
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader FILENAME file)
  string(REGEX MATCHALL "[A-Za-z0-9]+" words "${file}")
  set(constant "k")
  foreach(word IN LISTS words)
    string(SUBSTRING "${word}" 0 1 initial)
    string(SUBSTRING "${word}" 1 -1 rest)
    string(TOUPPER "${initial}" initial)
    string(APPEND constant "${initial}${rest}")
  endforeach()

  file(READ "${shader}" source)
  string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
  string(REGEX REPLACE "\n +" "\n" source "${source}")
  string(REGEX REPLACE " *([=,;{}*/<>?:]) *" "\\1" source "${source}")
  # Only between words or brackets, so that "a - -b" does not become a decrement.
  string(REGEX REPLACE "([]A-Za-z0-9_)]) ([-+]) ([A-Za-z0-9_(])" "\\1\\2\\3" source "${source}")
  string(APPEND text "inline constexpr char ${constant}[] = R\"glsl(${source})glsl\";\n")
endforeach()
file(WRITE "${HEADER}" "${text}}  // namespace raypick::shaders\n")
