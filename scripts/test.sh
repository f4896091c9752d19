#!/bin/sh
# Installs what the tests need, then lints, type-checks and tests.
set -eu
cd "$(dirname "$0")/.."
npm ci
npm test
