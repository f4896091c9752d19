# shellcheck shell=sh
# Sourced from the top of the checkout.

# Runs an npm command in a folder unless its lock file is already installed.
npm_once() {
  folder=$1
  shift
  cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed-lock.json" && return
  (cd "$folder" && npm "$@" --no-audit --no-fund >&2)
  cp "$folder/package-lock.json" "$folder/node_modules/.installed-lock.json"
}

# Installs the programs that are missing, where apt can; each has a package of its own name.
system_install() {
  missing=
  for program; do
    command -v "$program" >/dev/null || missing="$missing $program"
  done
  [ -n "$missing" ] || return 0
  command -v apt-get >/dev/null || {
    echo "The tests need these programs:$missing" >&2
    return 1
  }
  elevate=
  [ "$(id -u)" = 0 ] || elevate=sudo
  $elevate apt-get update -qq
  # shellcheck disable=SC2086 # one word a package
  $elevate env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}
