#!/usr/bin/env bash
# Applies the example provider with the given CLI, then shows a mismatch.
set -euo pipefail
cli=$1
examples=$(cd "$(dirname "$0")/../examples" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# install builds a package of the examples as the provider, and points the CLI at it.
install() {
  local platform
  platform=$(go env GOOS)_$(go env GOARCH)
  go -C "$examples" build -o "$work/mirror/example.com/acme/files/1.0.0/$platform/terraform-provider-files_v1.0.0" "$1"
  rm -rf .terraform .terraform.lock.hcl
  "$cli" init -plugin-dir="$work/mirror" >/dev/null
}

cd "$work"
cp "$examples/demo/main.tf" .
mkdir out
touch cli.tfrc
export CHECKPOINT_DISABLE=1 TF_CLI_CONFIG_FILE=$work/cli.tfrc TF_IN_AUTOMATION=1

echo "== One provider, with an SDKv2 half and a framework half"
install ./files
"$cli" apply -auto-approve
tail -n +1 out/*

echo
echo "== A provider whose block is written twice, and an environment variable that sets them apart"
install ./internal/testprovider
if TEST_SCENARIO=update TEST_UPDATE_SERVER=ns1 "$cli" plan 2>&1; then
  echo "The plan should have failed." >&2
  exit 1
fi
echo "== That error is the point: it names the members, the argument and the fix."
