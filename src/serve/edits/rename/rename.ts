import type { CodeMap } from '../../../codemap/code-map.ts'
import { type Definition, type FileFacts, isType } from '../../../codemap/facts.ts'
import { mappedLanguageOf } from '../../../codemap/languages.ts'
import { stemOf } from '../../../codemap/resolve/project.ts'
import { CcgError } from '../../../errors.ts'
import { filesHolding } from '../../../git/search.ts'
import type { Node } from '../../../syntax/parser.ts'
import type { Draft } from '../draft.ts'
import { type Source, type Splice, trySource } from '../source.ts'
import { withTree } from '../syntax.ts'
import { refuseHiding, refuseTaken } from './collisions.ts'
import { decideAll } from './decide.ts'
import { type Decision, isShorthand, type Left } from './decision.ts'
import { type Group, groupOf } from './group.ts'
import { checkName } from './names.ts'
import { isBare, occurrencesOf, offsetsOf } from './occurrences.ts'

export interface Renaming {
  name: string
  /** Places to rename although the map cannot vouch for them: `path:line`, or `unsure` for all that are. */
  also: string[]
}

export type LeftAlone = Left & { path: string; line: number }

/** Code that the map does not read, but that may import what it does. */
const COMPONENT = /\.(?:vue|svelte|astro|mdx|kt|scala|groovy|cshtml|razor|pyx|ipynb)$/i

/** Renames a definition and all that names it. The draft's map must show skipped code. */
export async function renameSymbol(draft: Draft, target: Definition, renaming: Renaming): Promise<LeftAlone[]> {
  const { map, repo } = draft
  const group = groupOf(map, target)
  const home = map.file(target.path) as FileFacts
  await checkName(home, group, renaming.name)
  refuseTaken(map, group, renaming.name)

  const unused = new Set(renaming.also.filter((place) => place !== 'unsure'))
  const left: LeftAlone[] = []
  const mentioning = map.mentioning(group.name).filter((path) => map.file(path)?.family === home.family)
  for (const path of new Set([target.path, ...mentioning, ...filesHolding(repo, group.name)])) {
    const source = mentioning.includes(path) ? draft.read(path) : trySource(repo, path)
    if (!source) continue
    const settle: Settle = (offset, decision, node) => {
      if ('renames' in decision) return decision
      const line = source.lineAt(offset)
      const place = `${path}:${line}`
      if ((!decision.other && renaming.also.includes(place)) || (decision.unsure && renaming.also.includes('unsure'))) {
        unused.delete(place)
        return { renames: node && isShorthand(node) && group.isMember ? 'key' : 'whole' }
      }
      left.push({ ...decision, path, line })
      return decision
    }
    const facts = map.file(path)
    const splices =
      facts?.family === home.family
        ? await inCode(map, facts, source, group, renaming.name, settle)
        : offsetsOf(source.text, group.name).flatMap((at) =>
            splice(at, settle(at, unread(map, path)), group, renaming.name),
          )
    if (splices.length > 0) draft.edit(source, splices)
  }
  if (unused.size > 0)
    throw new CcgError('usage', `also: nothing that may be this symbol was left at ${[...unused].join(', ')}.`)
  if (home.family === 'java' && isType(target) && stemOf(target.path) === group.name) {
    draft.notes.push(`Java needs ${target.path} renamed too: move it to ${renaming.name}.java yourself.`)
  }
  return left
}

type Settle = (offset: number, decision: Decision, node?: Node) => Decision

function inCode(
  map: CodeMap,
  facts: FileFacts,
  source: Source,
  group: Group,
  name: string,
  settle: Settle,
): Promise<Splice[]> {
  const { text } = source
  return withTree(facts.language, text, (root) => {
    const found = occurrencesOf(root, text, group.name)
    const proposed = decideAll(map, facts, source, group, found)
    const decided = found.map((each, at) => ({
      ...each,
      decision: settle(each.offset, proposed[at] as Decision, each.node),
    }))
    const renamed = decided.filter(({ decision }) => 'renames' in decision && decision.renames !== 'key')
    const bare = (occurrences: typeof found): typeof found => occurrences.filter((each) => isBare(each, text))
    refuseHiding(facts, source, group, bare(renamed), bare(occurrencesOf(root, text, name)))
    return decided.flatMap(({ offset, decision }) => splice(offset, decision, group, name))
  })
}

function splice(start: number, decision: Decision, { name: old }: Group, name: string): Splice[] {
  if (!('renames' in decision)) return []
  const text = { whole: name, key: `${name}: ${old}`, value: `${old}: ${name}` }[decision.renames]
  return [{ start, end: start + old.length, text }]
}

function unread(map: CodeMap, path: string): Left {
  const skipped = map.skipped.find((each) => each.path === path)
  if (skipped) return { reason: `in a file that is not mapped: ${skipped.reason}`, prose: true }
  if (COMPONENT.test(path)) return { reason: 'in code that the map does not read', unsure: true }
  return mappedLanguageOf(path)
    ? { reason: 'in another language' }
    : { reason: 'in a file that is not code', prose: true }
}
