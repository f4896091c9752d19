import { syntaxErrors } from '../../../syntax/errors.ts'
import type { Language } from '../../../syntax/languages.ts'
import { type Node, parseInTime, parserFor, preferQuickStart, type Tree } from '../../../syntax/parser.ts'
import type { Profile } from '../../../syntax/profile.ts'
import type { Span } from '../spans.ts'
import { duplicatesIn, spanOfNode } from './definitions.ts'
import { areUnordered } from './lists.ts'
import { type Outliner, TooSlow } from './outline.ts'

// The grammars agree on how they name these nodes.
const EXPRESSION =
  /expression$|operator|^call|invocation|^attribute$|subscript|string|pair$|^keyed_|assignment|dotted_name|relative_import|scoped_identifier|^preproc_arg|^STag|^EmptyElemTag/
const IMPORT = /^(im|ex)port_statement$/
const POSITIONAL = /parameter|argument/
const BLOCK = /block$|body$|compound_statement|_list$|^object$|^dictionary$/

export async function treeOutliner(language: Language, profile: Profile, deadline: number): Promise<Outliner> {
  preferQuickStart()
  const parser = await parserFor(language)
  const trees = new Map<string, Tree>()
  return {
    of(text) {
      const tree = trees.get(text) ?? parseInTime(parser, text, () => performance.now() > deadline)
      if (!tree) throw new TooSlow()
      trees.set(text, tree)
      const root = tree.rootNode
      return {
        errors: () => syntaxErrors(root).map(spanOfNode),
        duplicates: (near) => duplicatesIn(root, near, profile),
        unordered: (spans) => areUnordered(root, text, spans, profile),
        apart: (spans) => areApart(root, text, spans),
      }
    },
    close() {
      for (const tree of trees.values()) tree.delete()
    },
  }
}

function areApart(root: Node, text: string, [a, b]: Span[]): boolean {
  if (!a || !b) return true
  const ends = [root.descendantForIndex(Math.max(a.end - 1, 0), a.end), root.descendantForIndex(b.start, b.start + 1)]
  const common = root.descendantForIndex(Math.min(a.end - 1, b.start), Math.max(a.end, b.start + 1))
  const addsItem = ({ start, end }: Span): boolean => text[start] === ',' || text[end - 1] === ','
  // Each side's callers pass only its own new argument.
  if (common && POSITIONAL.test(common.type) && addsItem(a) && addsItem(b)) return false
  // A name that one side imports need not be in the module that the other side now imports from.
  if (common && IMPORT.test(common.type) && (addsItem(a) || addsItem(b))) return false
  if (!common || !EXPRESSION.test(common.type)) return true
  const between = ends.flatMap((end) => typesUpTo(end, common))
  return between.some((type) => BLOCK.test(type) && !/argument|expression_list/.test(type))
}

const typesUpTo = (node: Node | null, top: Node): string[] =>
  !node || node.equals(top) ? [] : [node.type, ...typesUpTo(node.parent, top)]
