import { redact } from '../../secrets/redact.ts'
import { forGrammar } from '../../syntax/for-grammar.ts'
import { parseInTime, parserFor } from '../../syntax/parser.ts'
import { TooIntricate, withinTime } from '../../text.ts'
import type { MappedLanguage } from '../languages.ts'
import { shorten } from './comments.ts'
import { hashDefinitions } from './hashes.ts'
import { readMarks } from './marks.ts'
import { PROFILES } from './profiles.ts'
import { type Content, Reader } from './reader.ts'
import { copyTree, type Node } from './tree.ts'
import { walk } from './walk.ts'

const PARSE_LIMIT_MS = 20_000
const MAX_ERRORS = 20
const MAX_SIGNATURE = 300

/** What a text says. Undefined when the grammar's error recovery takes too long over it. */
export async function extract(
  language: MappedLanguage,
  text: string,
  until = Number.POSITIVE_INFINITY,
): Promise<Content | undefined> {
  const parser = await parserFor(language)
  const deadline = Math.min(until, Date.now() + PARSE_LIMIT_MS)
  const tree = parseInTime(parser, forGrammar(language, text), () => Date.now() > deadline)
  if (!tree) return undefined
  const syntax = copyTree(tree, text)
  const { hasError } = tree.rootNode
  tree.delete()
  try {
    return withinTime(
      text,
      () => contentOf(new Reader(PROFILES[language], syntax), syntax.root, hasError),
      PARSE_LIMIT_MS,
    )
  } catch (error) {
    if (error instanceof TooIntricate) return undefined
    throw error
  }
}

function contentOf(reader: Reader, root: Node, hasError: boolean): Content {
  walk(reader, root)
  reader.finish()
  hashDefinitions(reader, root)
  readMarks(reader)
  const { facts } = reader
  if (hasError) facts.errors = errorsUnder(root).map(({ start }) => reader.positionOf(start))
  if (reader.profile.explicitExports) markExported(facts)
  settleMembers(facts)
  hideSecrets(facts)
  return facts
}

function errorsUnder(root: Node): Node[] {
  const errors: Node[] = []
  const visit = (node: Node): void => {
    if (errors.length === MAX_ERRORS) return
    if (node.type === 'ERROR' || node.start === node.end) errors.push(node)
    else node.children.forEach(visit)
  }
  visit(root)
  return errors.length > 0 ? errors : [root]
}

function markExported({ definitions, exports }: Content): void {
  const routes = new Set(exports.map(({ route }) => route))
  for (const { parent, value } of definitions) if (value && routes.has(`@${parent}`)) routes.add(value)
  for (const definition of definitions) {
    const { name, index, parent, owner, local } = definition
    if (parent === undefined) definition.exported = routes.has(`@${index}`) || (!local && routes.has(owner ?? name))
  }
}

/** What a definition takes from the one around it, and from others of its name. */
function settleMembers({ definitions, family }: Content): void {
  const stubs = new Set<string>()
  for (const definition of definitions) {
    const outer = definitions[definition.parent ?? -1]
    if (outer && !outer.exported) definition.exported = false
    if (outer?.skip) definition.skip = true
    if (family !== 'javascript' && family !== 'python') continue
    const key = `${definition.parent} ${definition.name}`
    if (stubs.has(key)) definition.looseArity = true
    if (definition.bodiless) stubs.add(key)
  }
}

/** Masks the text that is copied out of the file, in one scan. It is cut afterwards, so no half of a secret is left. */
function hideSecrets({ definitions, notes, annotations, imports }: Content): void {
  const copied = <Holder extends object>(holders: Holder[], key: keyof Holder, length?: number) =>
    holders.filter((holder) => holder[key]).map((holder) => ({ holder, key, length, text: String(holder[key]) }))
  const fields = [
    ...copied(definitions, 'signature', MAX_SIGNATURE),
    ...copied(definitions, 'doc'),
    ...copied(
      definitions.filter(({ kind }) => kind === 'test'),
      'name',
      MAX_SIGNATURE,
    ),
    ...copied(notes, 'text'),
    ...copied(annotations, 'key', MAX_SIGNATURE),
    ...copied(
      imports.filter(({ source }) => source.includes('://')),
      'source',
      MAX_SIGNATURE,
    ),
  ]
  const masked = redact(fields.map(({ text }) => text.replaceAll('\n', ' ')).join('\n\n')).split('\n\n')
  for (const [at, { holder, key, length }] of fields.entries())
    Reflect.set(holder, key, shorten(masked[at] ?? '', length))
}
