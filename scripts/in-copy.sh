#!/usr/bin/env bash
# Runs a command in a temporary copy of the checkout, so that it may change any file.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

tar -C "$checkout" --exclude=./.git --exclude=./.tools -cf - . | tar -C "$copy" -xf -
cd "$copy"
IN_COPY=1 "$@"
