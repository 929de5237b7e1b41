#!/usr/bin/env bash
# Prints the paths of the CLIs to run, separated by colons: those on PATH, or else
# pinned ones, installed into .tools. With --all it gives every version under test.
set -euo pipefail
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools

current=(terraform=1.15.5 opentofu=1.11.5)
older=(terraform=1.5.7 terraform=1.3.9 terraform=0.13.7 terraform=0.12.31)

paths=()
if [ "${1:-}" = --all ]; then
  wanted=("${current[@]}" "${older[@]}")
else
  for name in terraform tofu; do
    if path=$(command -v "$name"); then paths+=("$path"); fi
  done
  wanted=("${current[@]}")
fi

if [ ${#paths[@]} -eq 0 ]; then
  for pin in "${wanted[@]}"; do
    package=${pin%=*} version=${pin#*=}
    prefix=$tools/$package-$version
    path=$prefix/bin/${package#open} # OpenTofu's binary is tofu
    if [ -x "$path" ]; then
      :
    elif command -v micromamba >/dev/null; then
      micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$pin" >&2
    elif [ "$package" = terraform ]; then
      mkdir -p "$prefix/bin"
      go run github.com/hashicorp/hc-install/cmd/hc-install@v0.9.4 install -version "$version" -path "$prefix/bin" terraform >&2
    else
      echo "Leaving out OpenTofu: installing it needs micromamba." >&2
      continue
    fi
    paths+=("$path")
  done
fi
(IFS=:; echo "${paths[*]}")
