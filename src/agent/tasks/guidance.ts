// The repository's own notes and specs: Markdown files whose front matter says when they apply.
import { lstatSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { readText, writeAtomic } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { escapeRegExp, nameFirst } from '../../text.ts'
import { pathFromRoot } from '../hook/locate.ts'
import { privatePath } from './active.ts'
import { tagged } from './tagged.ts'

export interface Guide {
  path: string
  keywords: string[]
  paths: string[]
}

const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---(?:\r?\n|$)/s
const MOST_NAMED = 10

/** The guides under a folder. Their front matter is parsed again only when a file has changed. */
export async function guidesIn(repo: Repo, folder: string): Promise<Guide[]> {
  // A link could put any file of this machine before the model.
  const files = pathFromRoot(repo, repo.root, folder) === folder ? markdownIn(repo, folder).sort() : []
  const key = JSON.stringify(files.map((path) => [path, lstatSync(join(repo.root, path)).ctimeMs]))
  const cache = privatePath(repo, `${basename(folder)}.index`)
  const [cachedKey, cached] = readText(cache)?.split('\n') ?? []
  if (cachedKey === key && cached) return JSON.parse(cached)

  const { load } = await import('js-yaml')
  const guides = files.map((path) => {
    const fields = frontMatter(readText(join(repo.root, path)) ?? '', load)
    return { path, keywords: listOf(fields.keywords), paths: listOf(fields.paths ?? fields.globs) }
  })
  writeAtomic(cache, `${key}\n${JSON.stringify(guides)}`)
  return guides
}

/** The notes that a prompt calls for, the best first. A note without keywords goes by its name. */
export function notesFor(notes: Guide[], prompt: string): Guide[] {
  const text = prompt.toLowerCase()
  const hits = ({ path, keywords }: Guide): number =>
    (keywords.length > 0 ? keywords : [basename(path).replace(/\.md$/i, '').replace(/[-_]/g, ' ')]).filter((keyword) =>
      mentions(text, keyword.toLowerCase()),
    ).length
  return notes.filter(hits).sort((a, b) => hits(b) - hits(a))
}

/** The specs for these files or folders, then those that hold everywhere. */
export async function specsFor(specs: Guide[], paths: string[]): Promise<Guide[]> {
  const { pathMatcher } = await import('../../jobs/globs.ts')
  const stem = (pattern: string): string => pattern.replace(/^\.?\/|[^/]*[*?[{].*/g, '').replace(/(?<=[^/])$/, '/')
  // A folder or glob stands for files that may not exist yet, so it meets any spec that lies inside it.
  const covers = (path: string, glob: string): boolean => stem(path) !== '' && stem(glob).startsWith(stem(path))
  const applies = (spec: Guide): boolean =>
    paths.some(pathMatcher(spec.paths)) || paths.some((path) => spec.paths.some((glob) => covers(path, glob)))
  return [...specs.filter(applies), ...specs.filter((spec) => spec.paths.length === 0)]
}

/** As many whole guides as fit, and the names of the rest. */
export async function renderGuides(
  repo: Repo,
  tag: string,
  guides: Guide[],
  bytes: number,
  most = guides.length,
): Promise<string> {
  const { redact } = await import('../../secrets/redact.ts')
  const shown: string[] = []
  const dropped: string[] = []
  let free = bytes
  for (const { path } of guides) {
    const file = join(repo.root, path)
    const wanted = shown.length < most && lstatSync(file).size <= 2 * bytes
    const text =
      wanted &&
      `From ${path}:\n${redact(readText(file) ?? '')
        .replace(FRONT_MATTER, '')
        .trim()}`
    if (text && Buffer.byteLength(text) <= free) {
      shown.push(text)
      free -= Buffer.byteLength(text)
    } else dropped.push(path)
  }
  if (dropped.length > 0) shown.push(`No room for these, so read them: ${nameFirst(dropped, MOST_NAMED)}`)
  return shown.length > 0 ? tagged(tag, shown.join('\n\n')) : ''
}

function markdownIn(repo: Repo, folder: string): string[] {
  if (!lstatSync(join(repo.root, folder), { throwIfNoEntry: false })?.isDirectory()) return []
  return readdirSync(join(repo.root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`
    return entry.isFile() ? (/\.md$/i.test(path) ? path : []) : markdownIn(repo, path)
  })
}

function frontMatter(text: string, parse: (yaml: string) => unknown): Record<string, unknown> {
  // A bare `*.ts` is how people write a glob, and to YAML an alias.
  const yaml = (FRONT_MATTER.exec(text)?.[1] ?? '').replace(/^(\s*(?:- |\w+: ))(\*.*)/gm, '$1"$2"')
  try {
    return Object(parse(yaml))
  } catch {
    return {} // It then counts as a guide without front matter.
  }
}

const listOf = (value: unknown): string[] =>
  [value ?? []]
    .flat()
    .flatMap((item) => String(item).split(/[,，](?![^{]*\})/))
    .map((item) => item.trim())
    .filter(Boolean)

// Whole words and their plurals, where the script has words.
function mentions(text: string, keyword: string): boolean {
  if (!text.includes(keyword)) return false
  return !/^\w/.test(keyword) || new RegExp(`(?<![a-z\\d])${escapeRegExp(keyword)}(?:e?s)?(?![a-z\\d])`).test(text)
}
