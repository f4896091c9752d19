# shellcheck shell=sh disable=SC2154
# Sourced by the hooks in _/, with $ccg_hook set. Runs what git would run without ccg-hooks, then the guard.

# A hook that calls git's hooks folder calls us back. A nested git command does too, but adds its own folder to PATH.
if [ "${ccg_chain_hook-}" = "$ccg_hook" ]; then
  case ${PATH%%"$ccg_chain_path"*} in *"$GIT_EXEC_PATH"*) ;; *) exit 0 ;; esac
fi
export ccg_git_pid="$PPID"

# shellcheck source=templates/install/watch.sh
. "${0%/*}/../watch.sh"

# Asked each time, because husky and others set core.hooksPath whenever they are installed.
ccg_previous=
while IFS= read -r ccg_path; do
  case $ccg_path in */ccg-hooks/_) ;; *) ccg_previous=$ccg_path ;; esac
done <<EOF
$(unset GIT_CONFIG && exec git config --type=path --get-all core.hooksPath)
EOF
ccg_mend
ccg_existing=${ccg_previous:-$ccg_common/hooks}/$ccg_hook
ccg_adopted=$ccg_home/adopted/$ccg_hook

# Git LFS will not put its hooks beside ours, and a push without them uploads no objects.
ccg_lacks_lfs() {
  case $ccg_hook in pre-push | post-checkout | post-commit | post-merge) ;; *) return 1 ;; esac
  [ -d "$ccg_common/lfs/objects" ] && command -v git-lfs >/dev/null || return 1
  for ccg_path in "$ccg_existing" "$ccg_adopted"; do
    [ -x "$ccg_path" ] && grep -q "lfs $ccg_hook" "$ccg_path" && return 1
  done
  return 0
}

# Gives each program its own copy of what git wrote to stdin.
ccg_feed() {
  case $ccg_hook in
    pre-push | post-rewrite | reference-transaction)
      [ -n "${ccg_input-}" ] || ccg_input=$(cat && echo .) || return
      printf %s "${ccg_input%.}" | "$@"
      ;;
    *) "$@" ;;
  esac
}

# Git cannot undo what a post- hook follows, so there a failure stops nothing else.
ccg_status=0
ccg_chain() {
  ccg_chain_hook=$ccg_hook ccg_chain_path=$PATH ccg_feed "$@" || ccg_status=$?
  ccg_mend # lefthook reinstalls itself when its config has changed.
  case $ccg_status:$ccg_hook in 0:* | *:post-*) ;; *) exit "$ccg_status" ;; esac
}

ccg_guard() {
  ccg_husky=$ccg_shims/../node_modules/husky/husky
  if [ ! -s "$ccg_husky" ] || [ ! -s "$ccg_shims/lib.sh" ]; then
    echo "ccg: cannot start the guard: its runtime is gone. Run: $(cat "$ccg_home/reinstall")" >&2
    case $ccg_hook in pre-commit | pre-push) exit 3 ;; *) exit 0 ;; esac
  fi
  # Husky would stop at HUSKY=0, before the commit is recorded as skipped, and cannot place a hook that was renamed.
  if [ "${HUSKY-}:$ccg_hook" = 0:prepare-commit-msg ] || [ "${0##*/}" != "$ccg_hook" ]; then
    exec sh "$ccg_home/$ccg_hook" "$@"
  fi
  # Spares husky three programs a hook. The user's init.sh may need the real ones.
  # shellcheck disable=SC2317
  if [ ! -f "${XDG_CONFIG_HOME:-${HOME-}/.config}/husky/init.sh" ]; then
    basename() { printf '%s\n' "${1##*/}"; }
    dirname() { printf '%s\n' "${1%/*}"; }
  fi
  # With these codes the guard has said why it stops, and husky's "script failed" would read as a crash.
  # shellcheck disable=SC2317
  echo() { case ${1-} in "husky - $ccg_hook script failed (code "[123]")") ;; *) command echo "$@" ;; esac }
  # shellcheck source=/dev/null
  . "$ccg_husky"
}

# Under another name, this file is being run by the manager that renamed it, which must not start again.
if [ "${0##*/}" = "$ccg_hook" ]; then
  [ ! -x "$ccg_existing" ] || [ -d "$ccg_existing" ] || ccg_chain "$ccg_existing" "$@"
  [ ! -x "$ccg_adopted" ] || ccg_chain "$ccg_adopted" "$@"
  ! ccg_lacks_lfs || ccg_chain git lfs "$ccg_hook" "$@"
fi
if [ -f "$ccg_home/$ccg_hook" ]; then
  # In a subshell only when it must be: husky ends the script.
  if [ -z "${ccg_input-}" ] && [ "$ccg_status" = 0 ]; then ccg_guard "$@"; fi
  (ccg_feed ccg_guard "$@") || exit
fi
exit "$ccg_status"
