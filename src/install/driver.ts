import type { Repo } from '../git/repo.ts'
import { git, tryGit } from '../git/run.ts'
import { changeIf, type Step } from './step.ts'

export const DRIVER = 'ccg'

// No absolute path, so the repository can move. However a driver fails, git shows %A as the conflict, even if that is
// only our side or half a file. Without %A it abandons the merge, so that is the way out when %A cannot be trusted.
const COMMAND = [
  'shim=ccg/runtime/hooks/merge-driver; dir=${GIT_DIR:-.git};',
  '[ -s "$dir/$shim" ] || dir=$(git rev-parse --git-common-dir);',
  'if [ -s "$dir/$shim" ]; then sh "$dir/$shim" %O %A %B %L %P %S %X %Y; status=$?;',
  // 75: the shim wrote nothing. Any other: it died.
  'case $status in 0 | 1) exit $status ;; 75) ;; *) rm -f %A.*; grep -q "^>>>>>>> " %A || rm -f %A; exit 1 ;; esac;',
  "else echo 'ccg: the merge driver is gone, so git merges by lines. Install ccg-hooks again.' >&2; fi;",
  'git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B && exit; [ $? -gt 127 ] || exit 1;',
  // A binary file fails this too, and stays as a conflict.
  'git merge-file -p %A %O %B >/dev/null 2>&1; [ $? = 255 ] || rm -f %A; exit 1',
].join(' ')

// In this order: git dies on a driver that has other keys but no command.
const SETTINGS = {
  [`merge.${DRIVER}.driver`]: COMMAND,
  [`merge.${DRIVER}.name`]: 'Code Change Guardian',
  [`merge.${DRIVER}.recursive`]: 'text',
}

export const driverStep: Step = {
  install(repo) {
    const action = configValue(repo, `merge.${DRIVER}.driver`) === undefined ? 'added' : 'updated'
    const wrong = wrongDriverSettings(repo)
    for (const [key, value] of wrong) git(repo, ['config', '--local', '--replace-all', key, value])
    // The default applies only where no attribute does, so every existing rule wins over it.
    const other = configValue(repo, 'merge.default')
    if (other === undefined) git(repo, ['config', '--local', 'merge.default', DRIVER])
    return [
      ...changeIf(wrong.length > 0 || other === undefined, action, `merge driver "${DRIVER}" in the git config`),
      ...changeIf(other !== undefined && other !== DRIVER, 'note', `Your merge.default, "${other}", stays in charge.`),
    ]
  },

  uninstall(repo) {
    const isDefault = tryGit(repo, ['config', '--local', 'merge.default']) === DRIVER
    if (isDefault) git(repo, ['config', '--local', '--unset-all', 'merge.default', `^${DRIVER}$`])
    const registered = tryGit(repo, ['config', '--local', '--get-regexp', `^merge\\.${DRIVER}\\.`]) !== undefined
    if (registered) git(repo, ['config', '--local', '--remove-section', `merge.${DRIVER}`])
    return changeIf(registered, 'removed', 'merge driver')
  },
}

/** The driver's keys that git does not have as they should be, with the right values. */
export const wrongDriverSettings = (repo: Repo): [key: string, value: string][] =>
  Object.entries(SETTINGS).filter(([key, value]) => configValue(repo, key) !== value)

export const configValue = (repo: Repo, key: string): string | undefined => tryGit(repo, ['config', key])
