# shellcheck shell=bash
# System packages: installed through apt where that is possible, and named where it is not.
#
# A requirement is written PROBE:DEBIAN_PACKAGE[:HOMEBREW_FORMULA]. PROBE is a command, a header
# (it has a slash), or empty to ask dpkg.

MISSING=()

find_header() {
  local prefix
  for prefix in /usr /usr/local /opt/homebrew ${CONDA_PREFIX:+"$CONDA_PREFIX"}; do
    if [[ -e $prefix/include/$1 ]]; then
      echo "$prefix/include"
      return
    fi
  done
  return 1
}

is_present() {
  local probe package
  IFS=: read -r probe package _ <<<"$1"
  case $probe in
    '') ! have dpkg-query || [[ $(dpkg-query -W -f '${Status}' "$package" 2>&1) == *'ok installed'* ]] ;;
    */*) find_header "$probe" >/dev/null ;;
    *) have "$probe" ;;
  esac
}

as_root() {
  if [[ $(id -u) -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# sudo may ask for a password only when there is a terminal to ask on.
can_use_apt() {
  have apt-get || return 1
  [[ $(id -u) -ne 0 ]] || return 0
  have sudo || return 1
  sudo -n true 2>/dev/null && return
  [[ -t 0 ]] && say "Installing system packages needs sudo" && sudo -v
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600 "$@"
}

apt_install() {
  say "Installing with apt: $*"
  # An interrupted install leaves dpkg refusing to work until it is told to finish.
  if [[ -n $(ls /var/lib/dpkg/updates 2>/dev/null) ]]; then
    quietly as_root env DEBIAN_FRONTEND=noninteractive dpkg --configure -a || true
  fi
  # One broken third-party source fails the update, and need not stop the install.
  quietly apt_get update || true
  quietly apt_get install -y --fix-broken --no-install-recommends "$@" ||
    die "apt could not install: $*" "Its output is above. Check the network, then run this again."
}

explain_missing() {
  local requirement probe package formula names='' packages='' formulas=''
  for requirement in "$@"; do
    IFS=: read -r probe package formula <<<"$requirement"
    names+=" ${probe:-$package}"
    packages+=" $package"
    [[ "$formulas " == *" ${formula:=$package} "* ]] || formulas+=" $formula"
  done
  local remedy="Install them with your package manager. Debian calls them:$packages"
  if have apt-get; then
    remedy="Without root or sudo, ask an administrator to run: apt-get install$packages"
  elif [[ $(uname -s) == Darwin ]]; then
    remedy="With Homebrew (https://brew.sh): brew install$formulas"
  fi
  die "missing, and cannot be installed from here:$names" "$remedy" "Then run this again."
}

# Notes what is missing, so that one install, or one message, covers all of it.
want() {
  local requirement
  for requirement in "$@"; do
    if [[ " ${MISSING[*]-} " != *" $requirement "* ]] && ! is_present "$requirement"; then
      MISSING+=("$requirement")
    fi
  done
}

install_wanted() {
  [[ ${#MISSING[@]} -gt 0 ]] || return 0
  can_use_apt || explain_missing "${MISSING[@]}"
  local requirement package packages=()
  for requirement in "${MISSING[@]}"; do
    IFS=: read -r _ package _ <<<"$requirement"
    packages+=("$package")
  done
  MISSING=()
  apt_install "${packages[@]}"
  hash -r
}

require() {
  want "$@"
  install_wanted
}
