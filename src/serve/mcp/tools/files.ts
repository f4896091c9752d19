import * as z from 'zod'
import type { CodeMap } from '../../../codemap/code-map.ts'
import { groupBy } from '../../../codemap/resolve/project.ts'
import { CcgError } from '../../../errors.ts'
import type { Repo } from '../../../git/repo.ts'
import { didYouMean } from '../../../nearest.ts'
import { tally } from '../../../push/wording.ts'
import { plural } from '../../../text.ts'
import { maskedLines } from '../../edits/diff.ts'
import { fromRoot, inspectFile } from '../../edits/paths.ts'
import { readSource } from '../../edits/source.ts'
import { productFirst } from '../../product.ts'
import { definitionLine, type Filter, under } from '../code.ts'
import { orElse, PAGE, page, pageOfLines, titled, underPath } from '../page.ts'
import { FOLDER, type Tool, tool, WORD } from '../tool.ts'

export const fileTools: Tool[] = [
  tool({
    name: 'index',
    about: 'List the mapped source files, with their lines and definitions.',
    input: { path: FOLDER, ...PAGE },
    async run({ path, ...paging }, { workspace: { repo }, live }) {
      const map = await live.current()
      const isInside = under(repo, path)
      const paths = pathsIn(map, isInside)
      const files = page(paths, paging, 100, (each) => {
        const { lines = 0, definitions = [] } = map.file(each) ?? {}
        return `${each}  ${lines} lines, ${plural(definitions.length, 'definition')}`
      })
      return [summaryOf(paths, map.skipped.filter(isInside)), ...files]
    },
  }),

  tool({
    name: 'file',
    about:
      "A file's outline, with a handle for each definition. With `lines`, its text instead. " +
      'With `calls`, what each function calls too.',
    input: {
      path: WORD,
      lines: z
        .string()
        .regex(/^[1-9]\d*(?:-\d*)?$/, 'expected 12, 12-40 or 12-')
        .optional()
        .describe('12-40, or 12- for the rest'),
      calls: z.boolean().optional(),
      ...PAGE,
    },
    async run({ path: given, lines, calls, ...paging }, { workspace: { repo }, live }) {
      const map = await live.current()
      const path = knownFile(repo, map, given)
      const facts = map.file(path)
      if (lines || !facts) {
        const [first = '1', last = lines ? first : ''] = lines?.split('-') ?? []
        const all = maskedLines(readSource(repo, path)?.text.replace(/\r?\n$/, '') ?? '')
        const wanted = all
          .map((text, at) => `${at + 1}\t${text}`)
          .slice(Number(first) - 1, last ? Number(last) : undefined)
        return orElse(pageOfLines(wanted, paging, 400), `${path} has ${plural(all.length, 'line')}.`)
      }
      const outline = page(facts.definitions, paging, 100, (definition) => {
        const callees = new Set(calls ? map.callees(definition).map(({ to }) => to.qualifiedName) : [])
        const doc = definition.doc ? `  // ${definition.doc}` : ''
        return [
          definitionLine(repo, map, definition) + doc,
          ...(callees.size > 0 ? [`  calls ${[...callees].join(', ')}`] : []),
        ]
      })
      const errors = facts.errors[0] ? `, not parsed in full from line ${facts.errors[0].line}` : ''
      return [`${path}: ${facts.language}, ${plural(facts.lines, 'line')}${errors}`, ...outline]
    },
  }),

  tool({
    name: 'dependencies',
    about:
      'The files and packages that a file imports, and the files that import it. Without `path`, those of every file.',
    input: { path: WORD.optional(), ...PAGE },
    async run({ path: given, ...paging }, { workspace: { repo }, live }) {
      const map = await live.current()
      if (given === undefined) {
        const row = (path: string): string =>
          `${path} -> ${[...map.dependencies(path), ...packagesOf(map, path)].join(', ') || 'nothing'}`
        return orElse(page(map.paths.toSorted(), paging, 40, row), 'No source file is mapped.')
      }
      const path = knownFile(repo, map, given)
      const lines = [
        ...titled('Imports', map.dependencies(path)),
        ...titled('Packages', packagesOf(map, path)),
        ...titled('Imported by', map.dependents(path)),
      ]
      return orElse(pageOfLines(lines, paging), `The map links ${path} to nothing.`)
    },
  }),

  tool({
    name: 'notes',
    about: 'List TODO, FIXME, XXX, HACK, BUG, NOTE and SAFETY comments.',
    input: { marker: WORD.optional(), path: FOLDER, ...PAGE },
    async run({ marker, path: folder, ...paging }, { workspace: { repo }, live }) {
      const map = await live.current()
      const paths = pathsIn(map, under(repo, folder))
      const notes = paths.flatMap((path) => map.file(path)?.notes.map((note) => ({ ...note, path })) ?? [])
      const wanted = marker ? (groupBy(notes, (note) => note.marker).get(marker.toUpperCase()) ?? []) : notes
      const lines = page(
        wanted,
        paging,
        50,
        underPath((note) => `${note.line} ${note.marker} ${note.text}`),
      )
      const others = tally(notes.map((note) => note.marker)).join(', ')
      return orElse(lines, others ? `No such note. There are: ${others}.` : 'There are no notes.')
    },
  }),

  tool({
    name: 'refresh',
    about: 'List the files again. Rarely needed: answers follow edits on disk.',
    input: {},
    async run(_, { live }) {
      const { paths, skipped } = await live.current({ rescan: true })
      return [summaryOf(paths, skipped)]
    },
  }),
]

const pathsIn = (map: CodeMap, isInside: Filter): string[] =>
  productFirst(map.paths.toSorted().map((path) => ({ path }))).flatMap((file) => (isInside(file) ? file.path : []))

const summaryOf = (paths: string[], skipped: CodeMap['skipped']): string =>
  `${plural(paths.length, 'file')} mapped${skipped.length > 0 ? `; skipped: ${tally(skipped.map(({ reason }) => reason)).join(', ')}` : ''}.`

/** A file that git tracks or would add. Of any other, not even its existence is told. */
function knownFile(repo: Repo, map: CodeMap, given: string): string {
  const path = fromRoot(repo, given)
  if (map.blobId(path) !== undefined && inspectFile(repo, path)) return path
  if (map.allPaths.some((each) => each.startsWith(`${path}/`)))
    throw new CcgError('usage', `${given} is a folder.`, 'index lists its files.')
  const near = map.allPaths.filter((each) => each.endsWith(`/${path}`))
  throw new CcgError(
    'usage',
    `${given} is no file here, or git ignores it.`,
    ...didYouMean(near[0] ?? path, map.allPaths),
  )
}

function packagesOf(map: CodeMap, path: string): string[] {
  const outside = map.file(path)?.imports.filter((each) => map.resolveImport(path, each).status === 'external')
  return [...new Set(outside?.map(({ source }) => source))]
}
