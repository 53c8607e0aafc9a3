#!/usr/bin/env bash
# Unpacks a Debian source package from this machine's own mirrors, without touching its apt settings.
# Usage: debian-source.sh PACKAGE DESTINATION STATE_FOLDER
set -euo pipefail
shopt -s nullglob
package=$1 destination=$2 state=$3

mkdir -p "$state"/{sources,lists/partial,cache}
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list; do
  [[ -f $list ]] && sed -n 's/^deb /deb-src /p' "$list" >"$state/sources/${list##*/}"
done
for list in /etc/apt/sources.list.d/*.sources; do
  sed 's/^Types:.*/Types: deb-src/' "$list" >"$state/sources/${list##*/}"
done
options=(-oDir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$state/sources"
  "-oDir::State::Lists=$state/lists" "-oDir::Cache=$state/cache" "-oAPT::Sandbox::User=$(id -un)")

# Third-party repositories often have no source index; the download below is what has to succeed.
apt-get -qq "${options[@]}" update >/dev/null 2>&1 || true

scratch=$(mktemp -d "$destination.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Newest first: a mirror can list a version before it has the files.
for version in $(apt-cache "${options[@]}" showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -ruV); do
  if apt-get -qq "${options[@]}" source --only-source "$package=$version" >/dev/null 2>&1; then
    unpacked=(*/)
    mv "${unpacked[0]}" "$destination"
    exit 0
  fi
done
# A mirror may lack Debian's patches and still have the release that they apply to.
if apt-get -qq "${options[@]}" source --only-source --tar-only "$package" >/dev/null 2>&1; then
  mkdir release
  tar -xf ./*.orig.tar.*[z2] -C release --strip-components=1
  mv release "$destination"
  exit 0
fi
echo "No source of $package could be fetched from this machine's mirrors." >&2
exit 1
