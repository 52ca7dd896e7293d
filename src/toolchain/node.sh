# shellcheck shell=bash
# Node and npm packages. Everything runs on Node 18, the version in Debian 12.

want_node() {
  want node:nodejs:node npm:npm:node :ca-certificates
}

check_node_version() {
  local version major minor
  version=$(node --version)
  IFS=. read -r major minor _ <<<"${version#v}"
  ((major > 18 || (major == 18 && minor >= 19))) ||
    die "Node $version is too old: 18.19 or later is needed." "Get one from https://nodejs.org."
}

# npm_install DIR: installs what DIR's lock file names. npm checks each download's hash against it.
npm_install() {
  local dir=$1 stamp=$1/node_modules/.raypick-lock wanted
  check_node_version
  wanted=$(sha256 <"$dir/package-lock.json")
  [[ $(cat "$stamp" 2>/dev/null) != "$wanted" ]] || return 0
  say "Installing the npm packages of ${dir#./}/package.json"
  # No package here needs its install script, and our own `prepare` would call this script again.
  quietly npm ci --prefix "$dir" --global=false --dry-run=false --include=dev --include=optional \
    --ignore-scripts --no-audit --no-fund ||
    die "npm could not install the packages." "Its output is above. Check the network, then run this again."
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
