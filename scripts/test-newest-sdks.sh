#!/usr/bin/env bash
# Tests a copy of the checkout against the newest release of each terraform-plugin module.
# The SDKs' diagnostics have no codes, so the mux knows some by their text, which any release
# may change. Arguments go to go test.
set -euo pipefail
[ -n "${IN_COPY:-}" ] || exec "$(dirname "$0")/in-copy.sh" scripts/test-newest-sdks.sh "$@"

# The examples require the other three, so they go last. The benchmarks compare fixed versions.
modules=(. sdkv2 sdkcompat examples)

for module in "${modules[@]}"; do
  sdks=$(grep -oE 'github\.com/hashicorp/terraform-plugin-[^ ]+' "$module/go.mod")
  # shellcheck disable=SC2046,SC2086 # one argument for each SDK
  go -C "$module" get $(printf '%s@latest ' $sdks)
  go -C "$module" mod tidy
  echo "== $module requires"
  grep -F github.com/hashicorp/terraform-plugin- "$module/go.mod"
done

# One module's failure should not hide another's.
status=0
for module in "${modules[@]}"; do
  go -C "$module" test -count=1 -timeout 30m "$@" ./... || status=1
done
exit $status
