# shellcheck shell=sh
# Sourced by every shim. $0 is <common git dir>/ccg/runtime/hooks/<name>.
ccg_runtime=${0%/hooks/*}
ccg_shared=${ccg_runtime%/runtime}

# Sets $ccg_node. A GUI client has no Node on PATH, and a recorded path goes stale on upgrade, so both are tried.
ccg_find_node() {
  ccg_node=
  [ ! -f "$ccg_shared/node" ] || IFS= read -r ccg_node <"$ccg_shared/node" || :
  [ -x "$ccg_node" ] || ccg_node=$(command -v node) || {
    echo "ccg: cannot start the guard: Node was not found. In a terminal that has Node, run: git ccg install --local" >&2
    return 3
  }
  [ -s "$ccg_runtime/dist/ccg.cjs" ] || {
    echo "ccg: cannot start the guard: its runtime is incomplete. Run: $(cat "$ccg_shared-hooks/reinstall")" >&2
    return 3
  }
}

# Node's folder goes last on PATH, so that jobs which need Node start from a GUI client too.
ccg_run() {
  ccg_find_node || return
  PATH=$PATH:${ccg_node%/*} "$ccg_node" "$ccg_runtime/dist/ccg.cjs" "$@"
}

# Whether a config file may hold jobs for this hook. Node makes sure.
ccg_has_jobs() {
  for ccg_config in .ccg/config.json .ccg/config.local.json; do
    [ -f "$ccg_config" ] || continue
    grep -q "\"$1\"" "$ccg_config"
    [ $? = 1 ] || return 0
  done
  return 1
}
