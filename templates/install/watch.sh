# shellcheck shell=sh disable=SC2154,SC3013
# Sourced by every hook in _/. Notices, without starting a process, when that folder needs mending.
ccg_home=${0%/_/*}
ccg_common=${ccg_home%/ccg-hooks}
ccg_shims=$ccg_common/ccg/runtime/hooks
# shellcheck source=/dev/null
. "$ccg_home/armed.sh"

ccg_is_armed() {
  [ "$ccg_common" = "$ccg_place" ] || return 1 # The repository has moved.
  # Our files share one date in the past, so a newer one is another program's work.
  for ccg_name in $ccg_armed; do
    [ -x "$ccg_home/_/$ccg_name" ] && ! [ "$ccg_home/_/$ccg_name" -nt "$ccg_home/armed.sh" ] || return 1
  done
  for ccg_name in $ccg_unarmed; do
    ccg_path=${ccg_previous:-$ccg_common/hooks}/$ccg_name
    [ ! -x "$ccg_path" ] || [ -d "$ccg_path" ] || return 1
  done
  case $ccg_unarmed in *post-checkout*) [ ! -d "$ccg_common/lfs/objects" ] ;; esac
}

ccg_mend() {
  if ccg_is_armed || [ ! -e .git ] || [ ! -f "$ccg_shims/cli" ]; then return 0; fi
  GIT_PREFIX='' sh "$ccg_shims/cli" install --hooks-only </dev/null >&2 || return 0
  # shellcheck source=/dev/null
  . "$ccg_home/armed.sh"
}
