// Comments that say something to the map: notes, `ccc:skip`, and the ends of calls between services.
import type { Definition, Note } from '../facts.ts'
import { linesOf } from './comments.ts'
import type { Reader } from './reader.ts'
import type { Node } from './tree.ts'

const ANY_MARK = /ccc:|TODO|FIXME|XXX|HACK|BUG|NOTE|SAFETY/
const NOTE = /(?:^@?(TODO|FIXME|XXX|HACK|BUG|NOTE|SAFETY)\b|\s(TODO|FIXME|XXX|HACK)(?=[:(]))[:\s-]*(.*)/
const SKIP = /(?<![\w:-])ccc:skip(?![\w-])/
const LINK = /^ccc:(serves|provides|handles|calls|consumes|uses):?\s+(.+)/
const TRANSPORT =
  /^(https?|rest|grpc|rpc|graphql|queue|event|topic|kafka|amqp|nats|mqtt|sqs|pubsub|webhook|ws|websocket|ffi|cli|soap|tcp|udp|ipc|db|sql)\s+(.+)/i
/** How far below its comment a definition may start. */
const REACH = 10

export function readMarks(reader: Reader): void {
  const { facts } = reader
  const comments = reader.comments.all.filter(({ text }) => ANY_MARK.test(text))
  if (comments.length === 0) return
  const { around, below } = neighbours(reader)
  for (const comment of comments) {
    const first = reader.positionOf(comment.start).line
    for (const [offset, text] of linesOf(comment.text).entries()) {
      const line = first + offset
      const [, leading, inner, note = ''] = NOTE.exec(text) ?? []
      const marker = (leading ?? inner) as Note['marker'] | undefined
      if (marker) facts.notes.push({ marker, text: note, line, within: around[line]?.index })
      if (SKIP.test(text.replace(/`[^`]*`/g, ''))) (below.get(comment) ?? around[line] ?? facts).skip = true
      const [, verb, target] = LINK.exec(text) ?? []
      if (!verb || !target) continue
      const [, transport, key = target] = TRANSPORT.exec(target) ?? []
      facts.annotations.push({
        direction: /serves|provides|handles/.test(verb) ? 'serves' : 'calls',
        transport: transport?.toLowerCase(),
        key: key.trim(),
        line,
        within: annotated(facts.definitions, line, below.get(comment), around[line])?.index,
      })
    }
  }
}

function annotated(
  definitions: Definition[],
  line: number,
  below?: Definition,
  around?: Definition,
): Definition | undefined {
  if (below?.parameters) return below
  if (around?.parameters || around?.kind === 'test') return around
  return below ?? definitions.find(({ start }) => start.line >= line && start.line <= line + REACH) ?? around
}

/** The innermost definition on each line, and the definition that each comment stands directly above. */
function neighbours(reader: Reader): { around: Definition[]; below: Map<Node, Definition> } {
  const around: Definition[] = new Array(reader.facts.lines + 2)
  const below = new Map<Node, Definition>()
  for (const definition of reader.facts.definitions) {
    const span = reader.spans[definition.index] ?? []
    if (span.length > 0) around.fill(definition, definition.start.line, definition.end.line + 1)
    for (const comment of span.flatMap(({ start }) => reader.comments.above(start))) {
      if (!below.has(comment)) below.set(comment, definition)
    }
  }
  return { around, below }
}
