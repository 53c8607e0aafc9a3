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
apt=(apt-get -qq -oDir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$state/sources"
  "-oDir::State::Lists=$state/lists" "-oDir::Cache=$state/cache" "-oAPT::Sandbox::User=$(id -un)")

# Third-party repositories often have no source index; the download below is what has to succeed.
"${apt[@]}" update >/dev/null 2>&1 || true

scratch=$(mktemp -d "$destination.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
(cd "$scratch" && "${apt[@]}" source "$package" >/dev/null)
unpacked=("$scratch"/*/)
mv "${unpacked[0]}" "$destination"
