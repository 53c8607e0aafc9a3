# shellcheck shell=bash
# The installing half of ./run, which sets $root.
: "${root:?}"

# packages_of GROUP...
packages_of() {
  local group
  for group in "$@"; do
    awk -v header="[$group]" '/^\[/ { inside = ($0 == header); next } inside && !/^#/' "$root/scripts/packages.txt"
  done | xargs -n 1
}

# A program that is already on PATH is used, wherever it came from.
is_present() {
  local program=""
  case $1 in
    emscripten) program=emcc ;;
    nodejs) program=node ;;
    ninja-build) program=ninja ;;
    chromium) program=${CHROMIUM:-chromium} ;;
    cmake | npm) program=$1 ;;
  esac
  [[ -n $program ]] && command -v "$program" >/dev/null && return
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# The version of PROGRAM that is on PATH, or else the one that apt would install with PACKAGE.
version_of() {
  if command -v "$1" >/dev/null; then
    "$1" --version | head -n 1 | sed 's/([^)]*)//g'
  else
    LC_ALL=C apt-cache policy "$2" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9]*:\)\{0,1\}//p'
  fi | grep -oE '[0-9]+(\.[0-9]+)+' | head -n 1 || true
}

# check_versions PACKAGE... Stops, before anything is installed or built, if any is older than we need.
check_versions() {
  local package program least advice found too_old=0
  while read -r package program least advice; do
    [[ " $* " == *" $package "* ]] || continue
    [[ $package == g++ ]] && program=${CXX:-g++}
    found=$(version_of "$program" "$package")
    [[ -z $found || $(printf '%s\n' "$least" "$found" | sort -V | head -n 1) == "$least" ]] && continue
    echo "$program $found is too old: Zoetrope needs $least or later. $advice" >&2
    too_old=1
  done <<END
cmake cmake 3.24 Put a newer one first on PATH: cmake.org has builds, and so has conda-forge.
g++ g++ 12 Install the package g++-12 and set CXX=g++-12.
emscripten emcc 3.1.6 Install Emscripten's emsdk and put its emcc first on PATH.
nodejs node 18.17 Put a newer one first on PATH: nodejs.org has builds, and so has conda-forge.
END
  ((too_old == 0)) || exit 1
}

# install_packages GROUP...
install_packages() {
  local package wanted missing=()
  read -r -a wanted <<<"$(packages_of "$@" | xargs)"
  check_versions "${wanted[@]}"
  for package in "${wanted[@]}"; do
    is_present "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed for you. Zoetrope needs its equivalents of:" >&2
    echo "  ${missing[*]}" >&2
    echo "CMake fetches most libraries that it does not find. Going on with what is here." >&2
    return 0
  fi
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  [[ $(id -u) == 0 ]] || apt=(sudo "${apt[@]}")
  echo "Installing: ${missing[*]}" >&2
  "${apt[@]}" update >&2 || echo "Some package lists could not be updated; trying with those at hand." >&2
  check_versions "${missing[@]}" # A fresh machine has had no lists until now.
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

install_node_modules() {
  local stamp=$root/node_modules/.installed-from
  cmp -s "$root/package-lock.json" "$stamp" && return
  echo "Installing the npm packages of package.json" >&2
  (cd "$root" && npm ci --prefer-offline --no-audit --no-fund >&2)
  cp "$root/package-lock.json" "$stamp"
}
