# shellcheck shell=sh
# Shared by pre-commit and prepare-commit-msg.
ccg_git_dir=${GIT_DIR:-.git}
[ -d "$ccg_git_dir" ] || ccg_git_dir=$(git rev-parse --git-dir)
# shellcheck disable=SC2034 # for the shims that source this
ccg_state=$ccg_git_dir/ccg

# Names this run of `git commit`, so that a ticket left by an abandoned one counts for nothing.
export ccg_commit="${ccg_git_pid-}/${GIT_AUTHOR_DATE-}"

ccg_marker() {
  for ccg_name; do
    [ -e "$ccg_git_dir/$ccg_name" ] && return
  done
  return 1
}
