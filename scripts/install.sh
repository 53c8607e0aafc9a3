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

# install_packages GROUP...
install_packages() {
  local package missing=()
  for package in $(packages_of "$@"); do
    is_present "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed for you. Zoetrope needs its equivalents of:" >&2
    echo "  ${missing[*]}" >&2
    echo "CMake fetches most libraries that it does not find. Going on with what is here." >&2
    return 0
  fi
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [[ $(id -u) == 0 ]] || apt=(sudo "${apt[@]}")
  echo "Installing: ${missing[*]}" >&2
  "${apt[@]}" update >&2 || echo "Some package lists could not be updated; trying with those at hand." >&2
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

install_node_modules() {
  local stamp=$root/node_modules/.installed-from
  cmp -s "$root/package-lock.json" "$stamp" && return
  echo "Installing the npm packages of package.json" >&2
  (cd "$root" && npm ci --prefer-offline --no-audit --no-fund >&2)
  cp "$root/package-lock.json" "$stamp"
}
