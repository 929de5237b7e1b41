#!/usr/bin/env bash
# Applies the example provider with the given CLI, then shows a mismatch and two faulty ports.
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

# fails runs a command whose error is the point, and says so first.
fails() {
  echo "== The next command is meant to fail, and its failure is what there is to see."
  if "$@" 2>&1; then
    echo "That should have failed." >&2
    exit 1
  fi
}

cd "$work"
cp "$examples/demo/main.tf" .
mkdir out
touch cli.tfrc
export CHECKPOINT_DISABLE=1 TF_CLI_CONFIG_FILE=$work/cli.tfrc TF_IN_AUTOMATION=1

echo "== One provider, made of an SDKv2 member and a framework member"
install ./files
"$cli" apply -auto-approve
tail -n +1 out/*

echo
echo "== A provider whose block is written twice, and an environment variable that sets them apart"
install ./internal/testprovider
TEST_SCENARIO=update TEST_UPDATE_SERVER=ns1 fails "$cli" plan
echo "== That error names the members, the argument and the fix."

echo
echo "== A resource is ported to the framework, and loses a ForceNew. A test that calls muxtest.Check finds that"
TEST_FAULTY=1 fails go -C "$examples" test -count=1 ./demo
echo "== That test failed as it should: it names the argument and the fix."

echo
echo "== Another faulty port has been released. It would replace an object that SDKv2 made"
rm terraform.tfstate*
cat >main.tf <<'HCL'
terraform {
  required_providers {
    files = { source = "example.com/acme/files" }
  }
}

resource "files_thing" "precious" {
  name = "precious"
}
HCL
export TEST_SCENARIO=port TEST_PORT="plans null for an empty string" TEST_FAULTY=1
TEST_WITHOUT_MUX=sdkv2 "$cli" apply -auto-approve >/dev/null
TEST_WITHOUT_MUX=sdkv2 "$cli" apply -auto-approve -refresh-only >/dev/null
fails "$cli" apply -auto-approve
echo "== The mux refused, and nothing was destroyed. The user rolls that type back, with no new release"
TF_MUX_ROLLBACK=files_thing "$cli" plan -detailed-exitcode

echo
echo "== The demo passed. Each of the three failures above was intended."
