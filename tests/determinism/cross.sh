#!/usr/bin/env bash
# Builds the game logic with another compiler or for another machine, and checks the pinned hashes there.
#   tests/determinism/cross.sh clang      needs clang
#   tests/determinism/cross.sh aarch64    needs g++-aarch64-linux-gnu and qemu-user
#   tests/determinism/cross.sh windows    needs g++-mingw-w64-x86-64-posix and wine
set -euo pipefail
cd "$(dirname "$0")/../.."

case ${1:-} in
  clang) compiler=clang++ runner=env ;;
  aarch64) compiler=aarch64-linux-gnu-g++ runner=qemu-aarch64 ;;
  windows) compiler=x86_64-w64-mingw32-g++-posix runner=wine ;;
  *) echo "usage: $0 clang|aarch64|windows" >&2 && exit 2 ;;
esac

# The logic uses only headers of Boost and xxHash, which suit any target. The host's other headers do not.
out=$PWD/build-cross-$1
mkdir -p "$out/include"
ln -sfn /usr/include/boost "$out/include/boost"
ln -sf /usr/include/xxhash.h "$out/include/xxhash.h"

"$compiler" -std=c++20 -O2 -static -I. -isystem "$out/include" -o "$out/determinism.exe" \
  common/{core,tetris,platformer,climb,modes,bots}/*.cpp tests/determinism/main.cpp
WINEDEBUG=-all "$runner" "$out/determinism.exe"
