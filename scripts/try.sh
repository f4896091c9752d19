#!/bin/sh
# Sets the checkout up, then guards the repository given, or shows the guard at work in a scratch one.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
repository=
if [ $# -gt 0 ]; then
  repository=$(cd "$1" && pwd)
  shift
fi

cd "$checkout"
. scripts/support/install.sh
npm_once . ci
npm run -s build

[ -n "$repository" ] || exec npx --no-install tsx scripts/demo.ts
cd "$repository"
exec node "$checkout/dist/ccg.cjs" install "$@"
