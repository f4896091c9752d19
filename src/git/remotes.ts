import { resolveRevision } from './objects.ts'
import { type GitPlace, git, splitLines, tryGit } from './run.ts'

export const USUAL_MAIN_BRANCHES = ['main', 'master']

export const remoteNames = (place: GitPlace): string[] => splitLines(git(place, ['remote']))

/** The configured remote that a name or URL stands for. */
export function findRemote(place: GitPlace, nameOrUrl: string): string | undefined {
  const rows = splitLines(git(place, ['remote', '-v'])).map((line) => /^([^\t]+)\t(.*) \(\w+\)/.exec(line) ?? [])
  return (rows.find(([, name]) => name === nameOrUrl) ?? rows.find(([, , url]) => url === nameOrUrl))?.[1]
}

/** Where a bare `git push` goes. */
export function defaultPushRemote(place: GitPlace): string {
  const head = tryGit(place, ['symbolic-ref', '--quiet', 'HEAD'])
  const configured = head && git(place, ['for-each-ref', '--format=%(push:remotename)', head])
  const names = remoteNames(place)
  return configured || (names.length === 1 && names[0]) || 'origin'
}

/** The name of a remote's default branch, as far as this clone knows. */
export function mainBranchOf(place: GitPlace, remote: string): string | undefined {
  const prefix = `refs/remotes/${remote}/`
  const named = tryGit(place, ['symbolic-ref', '--quiet', `${prefix}HEAD`])?.slice(prefix.length)
  return [named ?? [], USUAL_MAIN_BRANCHES].flat().find((branch) => resolveRevision(place, prefix + branch))
}

/** The ids of the refs under a prefix, by the rest of their name. Symbolic refs are left out. */
export function refsUnder(place: GitPlace, prefix: string): Map<string, string> {
  const rows = splitLines(git(place, ['for-each-ref', '--format=%(refname) %(objectname) %(symref)', prefix]))
  return new Map(
    rows.flatMap((row) => {
      const [name = '', id = '', target] = row.split(' ')
      return target ? [] : [[name.slice(prefix.length), id]]
    }),
  )
}

/** A remote's name or URL without the credentials that a URL may carry. */
export const withoutCredentials = (remote: string): string => remote.replace(/(?<=:\/\/)[^/]*@/, '')
