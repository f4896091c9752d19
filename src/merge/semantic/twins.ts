import { posix } from 'node:path'
import type { CodeMap } from '../../codemap/code-map.ts'
import type { Definition, FileFacts } from '../../codemap/facts.ts'
import type { Workspace } from '../../config/load.ts'
import { unlessAllowed } from '../../review/collateral/finding.ts'
import { type Answer, type MergeInquiry, RULE, type Side } from './inquiry.ts'

// One Go package has one set of names, but a file for one system is never built with that for another.
const GO_FOR_ONE_SYSTEM =
  /_(?:linux|darwin|windows|\w*bsd|solaris|plan9|js|wasm|unix|other|amd64|arm\w*|386)(?:_test)?\.go$/
const MAY_REPEAT = /^(?:_|init)$/
const REPEATABLE_KINDS: Definition['kind'][] = ['test', 'module', 'macro', 'interface']

/** Definitions that two sides each added, in different places, so that the merge has both. */
export async function twinDefinitions(workspace: Workspace, { tree, sides, deadline }: MergeInquiry): Promise<Answer> {
  const paths = contestedPaths(sides)
  if (paths.length === 0) return { findings: [], complete: true }
  const { openLazyMap } = await import('../../codemap/lazy.ts')
  const read = (
    commit: string,
  ): Promise<{ groups: Map<string, Definition[]>; texts: Map<string, string> } | undefined> =>
    openLazyMap(workspace, commit, { deadline }).ask((map) => ({
      groups: byIdentity(
        paths.flatMap((path) => map.file(path) ?? []),
        map.read,
      ),
      texts: new Map(paths.map((path) => [path, map.read(path) ?? ''])),
    }))
  const merged = await read(tree)
  if (!merged) return { findings: [], complete: false }
  let twins = [...merged.groups].filter(([, group]) => group.length > 1)
  for (const { commit } of sides) {
    const parent = twins.length > 0 ? await read(commit) : merged
    if (!parent) return { findings: [], complete: false }
    // A name that a parent already repeats is repeated on purpose.
    twins = twins.filter(([key]) => (parent.groups.get(key)?.length ?? 0) <= 1)
  }
  const findings = twins.flatMap(([key, group]) => {
    const [first, last] = [group[0], group.at(-1)] as [Definition, Definition]
    const texts = [first, last].map(({ path }) => merged.texts.get(path) ?? '')
    if (first.path !== last.path && texts.some((text) => /^\/\/go:build/m.test(text))) return []
    return unlessAllowed(RULE, last.path, texts[1] ?? '', {
      line: last.line,
      severity: 'high',
      title: `${last.qualifiedName} is now defined twice`,
      detail: `Both sides added it; the other is at ${first.path}:${first.line}. Keep one, or rename one.`,
      value: key,
    })
  })
  return { findings, complete: true }
}

const scopeOf = (path: string): string =>
  path.endsWith('.go') && !GO_FOR_ONE_SYSTEM.test(path) ? posix.dirname(path) : path

/** The files that may define a name which another side defines in the same scope. */
function contestedPaths(sides: Side[]): string[] {
  const claims = new Map<string, { side: Side; path: string }[]>()
  for (const side of sides) {
    for (const [path, names] of side.defined) {
      for (const key of names.map((name) => `${scopeOf(path)}\0${name}`))
        claims.set(key, [...(claims.get(key) ?? []), { side, path }])
    }
  }
  const contested = [...claims.values()].filter((all) => all.some(({ side }) => side !== all[0]?.side))
  return [...new Set(contested.flat().map(({ path }) => path))]
}

function byIdentity(files: FileFacts[], read: CodeMap['read']): Map<string, Definition[]> {
  const groups = new Map<string, Definition[]>()
  for (const { path, family, namespace, definitions } of files) {
    for (const definition of definitions) {
      const { name, qualifiedName, kind, local, bodiless, owner, line, signature, decorators = [] } = definition
      if (local || bodiless || MAY_REPEAT.test(name) || REPEATABLE_KINDS.includes(kind)) continue
      // A getter and its setter share a name, and so do overloads, `cfg` variants and the methods of two Rust traits.
      const variant = [
        family === 'javascript' && kind === 'type',
        /\b[gs]et |\bstatic\b/.exec(signature)?.[0],
        decorators.filter((one) => /setter|deleter|overload|register|cfg/.test(one)),
      ]
      const overload =
        ['java', 'csharp', 'c'].includes(family) && /\(.*\)/.exec(signature)?.[0].replace(/\w+(?=[,)])|\s/g, '')
      const holder =
        family === 'rust' &&
        owner &&
        read(path)
          ?.split('\n', line)
          .findLast((text) => /^\s*(?:unsafe )?impl\b/.test(text))
          ?.split('{')[0]
      const key = JSON.stringify([scopeOf(path), namespace, qualifiedName, variant, overload, holder])
      groups.set(key, [...(groups.get(key) ?? []), definition])
    }
  }
  return groups
}
