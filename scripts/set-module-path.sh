#!/usr/bin/env bash
# Gives the library a new module path: in every module, import, script and page.
# Names that are not the path stay, such as the key .providermux in users' states.
set -euo pipefail
cd "$(dirname "$0")/.."

refuse() {
  echo "$1" >&2
  exit 2
}

[ $# -eq 1 ] || refuse "Usage: $0 example.com/owner/name"
new=$1
# A host name with a dot, then folders. A scheme, a space or a final slash does not match.
path_pattern='^[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+(/[A-Za-z0-9_]([A-Za-z0-9._-]*[A-Za-z0-9_])?)*$'
if [[ ! $new =~ $path_pattern ]]; then
  refuse "\"$new\" is not a module path. Write it as example.com/owner/name: no scheme, spaces or final slash, and the host in lower case."
fi
if [[ $new =~ [/.]v[0-9]+$ ]]; then
  refuse "\"$new\" ends in a major version. Leave that out: the nested modules' paths are made by adding to this one."
fi

old=$(GOWORK=off go list -m)

# The path counts only where it ends, so that example.com/mux leaves example.com/mux-tools alone.
grep -rlIF --null --exclude-dir=.tools --exclude-dir=.git --exclude=.git -- "$old" . |
  OLD=$old NEW=$new xargs -0 perl -pi -e 's/\Q$ENV{OLD}\E(?![\w-])/$ENV{NEW}/g'

# Imports and requirements are sorted by path.
gofmt -w ./*.go ./*/
for file in go.mod */go.mod; do
  go mod edit -fmt "$file"
done

echo "The module path was $old, and is now $new."
