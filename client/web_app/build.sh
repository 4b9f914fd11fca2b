#!/usr/bin/env bash
# Builds the page into build/share/stackrun/page, where build/bin/stackrun-server finds it. `./dev web` installs what
# this needs and then calls it. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/../.."

out=$PWD/build/web
sources=$out/sources
source_packages=(libzstd protobuf pugixml qrencode sqlite3 sqlitecpp utf8proc zlib)

# Gets them from the archives that the system uses, with lists of their own, so that the system's stay as they are.
unpack_sources() {
  local scratch=$sources.unfinished package
  rm -rf "$scratch"
  mkdir -p "$scratch/lists/partial"
  cd "$scratch"
  # shellcheck disable=SC2016  # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
    "Origin: $(dpkg-vendor --query Vendor)" | sort -u >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" source --only-source --download-only "${source_packages[@]}"
  mkdir unpacked
  for package in "${source_packages[@]}"; do
    dpkg-source -q --no-check --no-copy --extract "$package"_*.dsc "unpacked/$package"
  done
  # SQLite's own build joins its sources into one file.
  (cd unpacked/sqlite3 && ./configure --disable-tcl && make sqlite3.c) >sqlite.log
  echo "${source_packages[*]}" >unpacked/list
  rm -rf "$sources"
  mv unpacked "$sources"
  rm -rf "$scratch"
}

if [[ $(cat "$sources/list" 2>/dev/null) != "${source_packages[*]}" ]]; then
  echo "Unpacking the sources of ${source_packages[*]}"
  (unpack_sources)
fi
if [[ ! -f $out/build.ninja || $# != 0 ]]; then
  # Emscripten is slow to start, and ccache would start it twice for each file.
  emcmake cmake --preset release -B "$out" --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER= -DSTACKRUN_TESTS=OFF \
    -DSTACKRUN_SOURCE_PACKAGES="$sources" -DSTACKRUN_PAGE_DIR="$PWD/build/share/stackrun/page" "$@" >/dev/null
fi
cmake --build "$out" -j "$(getconf _NPROCESSORS_ONLN)"
