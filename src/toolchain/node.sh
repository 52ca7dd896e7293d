# shellcheck shell=bash
# Node and npm packages. Everything runs on Node 18, the version in Debian 12.

# check_node_version WHOSE VERSION
check_node_version() {
  [[ $2 =~ ([0-9]+)\.([0-9]+)\.[0-9]+ ]] || return 0
  ((BASH_REMATCH[1] > 18 || (BASH_REMATCH[1] == 18 && BASH_REMATCH[2] >= 19))) ||
    die "$1 ${BASH_REMATCH[0]} is too old: 18.19 or later is needed." \
      "Get one from https://nodejs.org, then run this again."
}

# Ubuntu 22.04, for one, would install Node 12.
check_apt_node_version() {
  check_node_version "apt's Node" "$(LC_ALL=C apt-cache policy nodejs 2>/dev/null | grep Candidate: || true)"
}

# A Node that is too old is refused before anything is installed.
want_node() {
  if have node; then check_node_version Node "$(node --version)"; else check_apt_node_version; fi
  want node:nodejs:node npm:npm:node :ca-certificates
}

# `npm install`, and an install from a git URL, run build.sh once they have installed the packages.
# They may have been told to leave some out.
installed_by_npm() {
  [[ ${npm_lifecycle_event-} == prepare && ${npm_command-} =~ ^(install|ci)$ ]] &&
    npm ls --prefix "$1" --global=false --all --include=dev --include=optional >/dev/null 2>&1
}

# npm_install DIR: installs what DIR's lock file names. npm checks each download's hash against it.
npm_install() {
  local dir=$1 stamp=$1/node_modules/.raypick-lock wanted
  wanted=$(sha256 <"$dir/package-lock.json")
  [[ $(cat "$stamp" 2>/dev/null) != "$wanted" ]] || return 0
  if ! installed_by_npm "$dir"; then
    say "Installing the npm packages of ${dir#./}/package.json"
    # No package here needs its install script, and our own `prepare` would call this script again.
    quietly npm ci --prefix "$dir" --global=false --dry-run=false --include=dev --include=optional \
      --ignore-scripts --no-audit --no-fund ||
      die "npm could not install the packages." "Its output is above. Check the network, then run this again."
  fi
  echo "$wanted" >"$stamp"
}

# Lets code under DIR import `raypick` by name, as a user does.
link_package() {
  ln -sfn "$ROOT" "$1/node_modules/raypick"
}

# Node 18 and 20 cannot run TypeScript as it is. Compiles a tool, and prints the script's path.
compile_typescript() {
  local script
  script=build/tools/$(basename "$1" .ts).mjs
  node_modules/.bin/esbuild "$1" --bundle --platform=node --format=esm --packages=external \
    --target=node18 --sourcemap=inline --log-level=warning --outfile="$script" && echo "$script"
}

# run_typescript FILE ARGUMENT...
run_typescript() {
  local script
  script=$(compile_typescript "$1") && shift && RAYPICK_CACHE=$CACHE node --enable-source-maps "$script" "$@"
}
