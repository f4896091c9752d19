#!/bin/sh
# Installs what the tests need, then lints, type-checks and tests.
set -eu
cd "$(dirname "$0")/.."
. scripts/support/install.sh

system_install tmux git-lfs shellcheck busybox chromium
npm_once . ci
# Not `ci`: the lock file names prek's binary for one platform only.
npm_once test/peers install --no-save --ignore-scripts
npm test
