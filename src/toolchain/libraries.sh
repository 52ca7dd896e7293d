# shellcheck shell=bash
# The C++ libraries: SDL2's source, and GLM's headers. Sets SDL_DIR and GLM_DIR.

SDL_VERSION=2.32.4
SDL_URL=https://github.com/libsdl-org/SDL/releases/download/release-$SDL_VERSION/SDL2-$SDL_VERSION.tar.gz
SDL_SHA256=f15b478253e1ff6dac62257ded225ff4e7d0c5230204ac3450f1144ee806f934
# Debian repacks the release without a few files that are not free.
SDL_DEBIAN_SHA256=d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277

# unpack ARCHIVE SHA256
unpack() {
  local found
  found=$(sha256 <"$1")
  if [[ $found != "$2" ]]; then
    say "Discarding $1: its SHA-256 is $found, and should be $2"
    return 1
  fi
  tar -xzf "$1"
}

# apt keeps its state in the current folder, so this needs no root and leaves the system alone.
sdl_from_debian() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg archive
  have apt-get && [[ -e $keyring ]] || return
  # shellcheck disable=SC2016 # apt expands this
  archive=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' | head -n 1)
  mkdir -p lists/partial cache/archives/partial
  echo "deb-src [signed-by=$keyring] ${archive:-http://deb.debian.org/debian} trixie main" >sources.list
  local options=(-o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
  quietly apt-get "${options[@]}" update &&
    quietly apt-get "${options[@]}" source --download-only libsdl2 &&
    unpack "libsdl2_$SDL_VERSION+dfsg.orig.tar.gz" "$SDL_DEBIAN_SHA256"
}

sdl_from_release() {
  say "Downloading $SDL_URL"
  if have curl; then
    quietly curl --fail --silent --show-error --location --retry 2 --output sdl.tar.gz "$SDL_URL"
  elif have wget; then
    quietly wget --tries=3 --output-document sdl.tar.gz "$SDL_URL"
  else
    say "That needs curl or wget"
    false
  fi && unpack sdl.tar.gz "$SDL_SHA256"
}

fetch_sdl() {
  local work=$1.download
  say "Fetching the source of SDL $SDL_VERSION into $1"
  rm -rf "$work" && mkdir "$work" &&
    (cd "$work" && { sdl_from_debian || sdl_from_release; }) &&
    mv "$work/SDL2-$SDL_VERSION" "$1" && rm -rf "$work"
}

# Run before anything is installed, so that a mistyped path is reported at once.
check_library_variables() {
  if [[ -n ${RAYPICK_SDL_DIR-} ]]; then
    SDL_DIR=$(absolute "$RAYPICK_SDL_DIR")
    if [[ ! -e $SDL_DIR/src/SDL.c ]] ||
      ! grep -Eqs 'define SDL_MINOR_VERSION +32$' "$SDL_DIR/include/SDL_version.h"; then
      die "RAYPICK_SDL_DIR is '$RAYPICK_SDL_DIR', which is not an SDL 2.32 source tree." \
        "Point it at the folder that $SDL_URL unpacks to, or unset it."
    fi
  fi
  if [[ -n ${RAYPICK_GLM_DIR-} ]]; then
    GLM_DIR=$(absolute "$RAYPICK_GLM_DIR")
    [[ -e $GLM_DIR/glm/glm.hpp ]] ||
      die "RAYPICK_GLM_DIR is '$RAYPICK_GLM_DIR', which holds no glm/glm.hpp." \
        "Point it at the folder above glm/, or unset it."
  fi
}

setup_sdl() {
  [[ -z ${RAYPICK_SDL_DIR-} ]] || return 0
  SDL_DIR=$CACHE/SDL2-$SDL_VERSION
  once "$SDL_DIR" fetch_sdl "$SDL_DIR" ||
    die "could not fetch the source of SDL $SDL_VERSION." "Check the network and run this again." \
      "Or unpack $SDL_URL yourself, and set RAYPICK_SDL_DIR to that folder."
}

# With conda, GLM needs no root.
want_glm() {
  [[ -n ${RAYPICK_GLM_DIR-} || $(emscripten_route) == conda ]] || want glm/glm.hpp:libglm-dev:glm
}

setup_glm() {
  [[ -z ${RAYPICK_GLM_DIR-} ]] || return 0
  GLM_DIR=$(find_header glm/glm.hpp) && return
  GLM_DIR=$CACHE/glm/include
  conda_install "$CACHE/glm" 'glm=1.0' && return
  require glm/glm.hpp:libglm-dev:glm
  GLM_DIR=$(find_header glm/glm.hpp)
}
