import { isAllowed } from '../../allow-marker.ts'
import { isTestPath } from '../../file-kinds.ts'
import type { Finding } from '../../records/finding.ts'
import { redact } from '../../secrets/redact.ts'
import { type Language, languageOf } from '../../syntax/languages.ts'
import { digest, TooIntricate, withinTime } from '../../text.ts'
import { copyTree, type Node, type Syntax } from '../extract/tree.ts'
import { familyOf } from '../languages.ts'
import { type Hit, inspect } from './inspect.ts'
import { KINDS, sourceOf } from './kinds.ts'
import { candidatesIn } from './prefilter.ts'
import { isFunction, scopeOf } from './shapes.ts'

export interface ScanOptions {
  /** Report what `ccc:skip` comments withdraw, too. */
  ignoreSkip?: boolean
  /** Told when a file could not be checked. */
  skip?(path: string, reason: string): void
}

interface Spotted extends Omit<Finding, 'id'> {
  /** The rule and the code, whatever its place and layout. */
  key: string
  within: string
}

const OTHER_MARKERS = /\bnosec\b|\bnosemgrep\b|NOSONAR|nolint:\S*gosec|noqa:[^#]*\bS\d{3}/
const PARSE_LIMIT_MS = 10_000
const LONGEST_EVIDENCE = 160

/** The findings of `after` that `before` did not have. Without `before`, all of them. */
export async function newFindings(
  { path, before, after }: { path: string; before?: string; after: string },
  options: ScanOptions = {},
): Promise<Finding[]> {
  const now = await spot(path, after, options)
  const old = now.length > 0 && before ? await spot(path, before, { ...options, skip: undefined }) : []
  const fresh = new Set(now)
  // Of several alike, the old one is that in the same function.
  for (const exactly of [true, false]) {
    for (const found of fresh) {
      const at = old.findIndex(({ key, within }) => key === found.key && (!exactly || within === found.within))
      if (at >= 0 && fresh.delete(found)) old.splice(at, 1)
    }
  }
  const seen = new Map<string, number>()
  return now.flatMap((found) => {
    const { key, within, ...finding } = found
    const repeat = seen.get(key + within) ?? 0
    seen.set(key + within, repeat + 1)
    return fresh.has(found) ? { id: digest([path, key, within, repeat], 8), ...finding } : []
  })
}

const spot = (path: string, text: string, options: ScanOptions): Promise<Spotted[]> =>
  spotAll(path, text, options).catch((error) => {
    if (!(error instanceof TooIntricate)) throw error
    options.skip?.(path, error.message)
    return []
  })

async function spotAll(path: string, text: string, { ignoreSkip, skip }: ScanOptions): Promise<Spotted[]> {
  const family = familyOf(path)
  const candidates = family ? withinTime(text, () => candidatesIn(family, text)) : []
  if (!family || candidates.length === 0) return []
  const { root, cut } = await parse(path, text)
  if (cut) skip?.(path, 'in part nested too deeply')
  const hits = withinTime(text, () => inspect(root, family, candidates), PARSE_LIMIT_MS)
  if (hits.length === 0) return []
  const isSkipped = ignoreSkip || !text.includes('ccc:skip') ? undefined : await skippedLines(path, text)
  const lines = text.split('\n')
  const lineAt = lineFinder(lines)
  return hits.flatMap((hit) => {
    const { node, target } = hit.site
    const line = lineAt(target.end)
    const marked = [lineAt(node.start), line, lineAt(node.end)].some((each) =>
      isAllowed(lines[each - 1] ?? '', lines[each - 2] ?? '', OTHER_MARKERS),
    )
    return marked || isSkipped?.(line) ? [] : describe(hit, path, line)
  })
}

async function parse(path: string, text: string): Promise<Syntax> {
  const { parseInTime, parserFor } = await import('../../syntax/parser.ts')
  const parser = await parserFor(languageOf(path) as Language)
  const deadline = Date.now() + PARSE_LIMIT_MS
  const tree = parseInTime(parser, text, () => Date.now() > deadline)
  if (!tree) throw new TooIntricate('too slow to parse')
  try {
    return copyTree(tree, text)
  } finally {
    tree.delete()
  }
}

async function skippedLines(path: string, text: string): Promise<(line: number) => boolean> {
  const facts = await (await import('../extract/facts-of.ts')).factsOf(path, text)
  const skipped = facts?.definitions.filter(({ skip }) => skip) ?? []
  return (line) => facts?.skip || skipped.some(({ start, end }) => start.line <= line && line <= end.line)
}

function lineFinder(lines: string[]): (offset: number) => number {
  let end = 0
  const ends = lines.map(({ length }) => {
    end += length + 1
    return end
  })
  return (offset) => ends.findIndex((each) => offset < each) + 1
}

function describe({ kind, site: { node, name, args }, severity, value }: Hit, file: string, line: number): Spotted {
  const { cwe, title, advice } = KINDS[kind]
  const inTest = isTestPath(file) || /(?:^|\/)(?:testing|bench(?:es|marks?)?)\//.test(file) || inRustTest(node)
  // Masked before it is cut, so that no piece of a secret is left too short to be known for one.
  const code = redact(node.text.slice(0, 20 * LONGEST_EVIDENCE)).replace(/\s+/g, ' ')
  const evidence = code.length > LONGEST_EVIDENCE ? `${code.slice(0, LONGEST_EVIDENCE - 1)}…` : code
  // An edit to a callback or to the options leaves the fault as it was.
  const given = args.filter((argument) => !isFunction(argument) && argument.type !== 'object').map(({ text }) => text)
  const notes = [value?.input ? 'Outside input reaches it.' : [], inTest ? 'It is test code.' : [], advice].flat()
  return {
    file,
    line,
    severity: inTest ? 'low' : severity,
    source: sourceOf(kind),
    title: `${title} (CWE-${cwe})`,
    detail: `${evidence}\n${notes.join(' ')}`,
    key: digest([kind, severity, [name, ...given, value?.text].join('').replace(/[\s"'`,;]/g, '')]),
    within: scopeOf(node).child('name')?.text ?? '',
  }
}

function inRustTest({ parent, start }: Node): boolean {
  const above = parent?.children.findLast(({ end }) => end <= start)
  return (
    parent !== undefined &&
    ((above?.type === 'attribute_item' && /(?<!not\()\btest\b/.test(above.text)) || inRustTest(parent))
  )
}
