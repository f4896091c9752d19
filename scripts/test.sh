#!/bin/sh
# Installs what the tests need, then lints, type-checks and tests.
set -eu
cd "$(dirname "$0")/.."
. scripts/support/install.sh

system_install tmux git-lfs shellcheck busybox chromium
npm_install .
npm_install test/peers --ignore-scripts
npm test
