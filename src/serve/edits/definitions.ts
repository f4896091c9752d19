// Replacing, deleting and inserting beside a definition.
import type { Edge } from '../../codemap/code-map.ts'
import { CcgError } from '../../errors.ts'
import { plural } from '../../text.ts'
import type { Draft } from './draft.ts'
import type { Located } from './handles.ts'
import { documentedStart, indentOf, opensWithComment, reindented, startsLine, withEnding } from './layout.ts'

const MOST_LISTED = 10
/** The separator after a member, and the rest of its line if that holds no more code. */
const TAIL = /([ \t]*[,;])?[ \t]*((?:\/\/|# ).*)?(\r?\n|$)?/y
const BLANK_LINES = /(?:[ \t]*\r?\n)*/y

/** The comment above it stays, unless the new code brings its own. */
export async function replaceDefinition(draft: Draft, target: Located, code: string): Promise<void> {
  const { source, facts, definition } = target
  refuseShared(target)
  const bringsComment = await opensWithComment(code, facts.language)
  const start = bringsComment ? await documentedStart(target) : source.offsetOf(definition.start)
  draft.edit(source, [{ start, end: source.offsetOf(definition.end), text: await fitted(target, code) }])
}

export async function deleteDefinition(draft: Draft, target: Located, force: boolean): Promise<void> {
  const { source, definition } = target
  refuseShared(target)
  const users = usersOf(draft, target)
  if (users.length > 0) {
    const places = users.slice(0, MOST_LISTED).map(({ path, use }) => `${path}:${use.line}`)
    const used = `${definition.qualifiedName} is used in ${plural(users.length, 'place')}: ${places.join(', ')}.`
    if (!force) throw new CcgError('blocked', used, 'Remove those uses first, or pass force.')
    draft.notes.push(used)
  }
  let [start, end] = [await documentedStart(target), source.offsetOf(definition.end)]
  const [tail = '', separator = '', , ending] = matchAt(TAIL, source.text, end)
  if (ending === undefined || !startsLine(source, start)) end += ending === undefined ? tail.length : separator.length
  else {
    ;[start, end] = [source.lineStart(start), end + tail.length]
    // The blank lines on one side go with it: those below, or those above when it comes last.
    const [above = ''] = /(?<=\n)(?:[ \t]*\r?\n)*$/.exec(source.text.slice(Math.max(start - 200, 0), start)) ?? []
    const [below = ''] = matchAt(BLANK_LINES, source.text, end)
    if (below && (above.length >= below.length || start === 0 || isFirstMember(target))) end += below.length
    else start -= above.length
  }
  draft.edit(source, [{ start, end, text: '' }])
}

export async function insertBeside(
  draft: Draft,
  target: Located,
  side: 'before' | 'after',
  code: string,
): Promise<void> {
  const { source, facts, definition } = target
  const end = source.offsetOf(definition.end)
  const isTall = definition.end.line > definition.start.line || code.trim().includes('\n')
  const blankLines = !isTall ? 0 : facts.language === 'python' && definition.start.column === 0 ? 2 : 1
  const gap = source.endingAt(end).repeat(blankLines + 1) + indentOf(source.line(definition.start.line))
  const text = await fitted(target, code)
  const [tail = '', separator = '', , ending] = matchAt(TAIL, source.text, end)
  const lineEnd = end + (ending === undefined ? separator.length : tail.length - ending.length)
  const at = side === 'before' ? await documentedStart(target) : lineEnd
  draft.edit(source, [{ start: at, end: at, text: side === 'before' ? text + gap : gap + text }])
}

async function fitted({ source, facts, definition }: Located, code: string): Promise<string> {
  const text = await reindented(code, indentOf(source.line(definition.start.line)), facts.language)
  return withEnding(text, source.endingAt(source.offsetOf(definition.start)))
}

/** `const { a, b } = pair` and `int a, b;` are one declaration for both names. */
function refuseShared({ facts, definition }: Located): void {
  const { index, parent, start, name } = definition
  const other = facts.definitions.find(
    (each) =>
      each.index !== index &&
      each.parent === parent &&
      each.start.line === start.line &&
      each.start.column === start.column,
  )
  if (other) throw new CcgError('usage', `${name} is declared together with ${other.name}.`, 'Use edit_text.')
}

/** The uses outside the definition, less those whose line this change has removed or rewritten. */
function usersOf(draft: Draft, { definition }: Located): Edge[] {
  const mapped = draft.map.definition(definition.id)
  const isOwn = ({ path, from }: Edge): boolean =>
    path === definition.path && `${from?.id}.`.startsWith(`${definition.id}.`)
  return (mapped ? draft.map.references(mapped) : []).filter(
    (edge) => !isOwn(edge) && draft.keepsLine(edge.path, edge.use.line),
  )
}

const isFirstMember = ({ facts, definition: { index, parent } }: Located): boolean =>
  parent !== undefined && facts.definitions.find((each) => each.parent === parent)?.index === index

function matchAt(pattern: RegExp, text: string, offset: number): (string | undefined)[] {
  pattern.lastIndex = offset
  return pattern.exec(text) ?? []
}
