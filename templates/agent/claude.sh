#!/bin/sh
# ccg-hooks claude shim. `ccg patch --reset` removes it.
node=@NODE@
ccg=@CCG@

# ccg sets the variable when it starts Claude Code, so the two never call each other twice.
if [ -z "${CCG_PLAIN_CLAUDE-}" ]; then
  [ -x "$node" ] || node=$(command -v node)
  [ -f "$ccg" ] && [ -x "$node" ] && exec "$node" "$ccg" agent -- "$@"
  # Starting without the profile would send the code to another vendor.
  echo "claude: ccg-hooks has moved. Run ccg patch again, or delete $0" >&2
  exit 127
fi

rest=$PATH:
while [ -n "$rest" ]; do
  program=${rest%%:*}/claude rest=${rest#*:}
  case $program in /claude | [!/]*) continue ;; esac
  if [ ! -f "$program" ] || [ ! -x "$program" ]; then continue; fi
  head -c 40 "$program" | grep -q 'ccg-hooks claude shim' || exec "$program" "$@"
done
echo "claude: Claude Code is not on PATH" >&2
exit 127
