# shellcheck shell=bash
# The C++ libraries: SDL2's source, and GLM's headers. Sets SDL_DIR and GLM_DIR.

SDL_VERSION=2.32.4
SDL_DEBIAN_SHA256=d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277

# sdl_from_debian DIR: downloads Debian's source package with private apt state, so it needs no
# root and changes nothing on the system.
sdl_from_debian() (
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg archive
  have apt-get && [[ -e $keyring ]] || return
  # shellcheck disable=SC2016 # apt expands this
  archive=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' | head -n 1)
  cd "$1" && mkdir -p lists/partial cache/archives/partial || return
  echo "deb-src [signed-by=$keyring] ${archive:-http://deb.debian.org/debian} trixie main" >sources.list
  local options=(-o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1/cache")
  quietly apt-get "${options[@]}" update &&
    quietly apt-get "${options[@]}" source --download-only libsdl2 &&
    [[ $(sha256 <"libsdl2_$SDL_VERSION+dfsg.orig.tar.gz") == "$SDL_DEBIAN_SHA256" ]] &&
    tar -xzf "libsdl2_$SDL_VERSION+dfsg.orig.tar.gz" && mv "SDL2-$SDL_VERSION" source
)

fetch_sdl() {
  say "Downloading the source of SDL $SDL_VERSION into $1"
  rm -rf "$1.download" && mkdir -p "$1.download" &&
    sdl_from_debian "$1.download" && mv "$1.download/source" "$1" && rm -rf "$1.download"
}

setup_sdl() {
  SDL_DIR=$CACHE/SDL2-$SDL_VERSION
  once "$SDL_DIR" fetch_sdl "$SDL_DIR" || die "could not download SDL."
}

want_glm() {
  want glm/glm.hpp:libglm-dev:glm
}

setup_glm() {
  GLM_DIR=$(find_header glm/glm.hpp)
}
