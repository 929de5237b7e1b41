#!/usr/bin/env bash
# Tests set-module-path.sh on a copy of the checkout.
set -euo pipefail
[ -n "${IN_COPY:-}" ] || exec "$(dirname "$0")/in-copy.sh" scripts/test-module-path.sh

fail() {
  echo "$1" >&2
  exit 1
}

# stored_names lists each use of the key that the mux keeps in private data.
stored_names() { grep -roE '["`:]\.providermux["`]' . | sort; }

old=$(go list -m)
stored_before=$(stored_names)

for path in "" https://example.org/mux example.org/mux/ "example.org/a b" mux example.org/mux/v2; do
  if scripts/set-module-path.sh "$path" 2>/dev/null; then
    fail "\"$path\" was taken as a module path."
  fi
done

scripts/set-module-path.sh example.org/Some-Owner/terraform.mux

if grep -rnF -- "$old" .; then
  fail "The old path is still there."
fi
if [ "$(stored_names)" != "$stored_before" ]; then
  fail "The name of the stored key has changed."
fi

for file in go.mod */go.mod; do
  go -C "$(dirname "$file")" vet ./...
done
# These include the freshness of generated code, and the stack frames that are known by their path.
go test ./...
go -C examples test ./guide
