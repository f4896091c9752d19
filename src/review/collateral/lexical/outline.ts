// What a file offers, read roughly. Only an edit that takes some of it away needs the code map.
import { addedLines, type Edit } from '../edits.ts'
import { type CodeLanguage, mask, outermost } from './mask.ts'

interface Shapes {
  /** Group 1 is the name of a function, and the match ends with the bracket that opens its parameters. */
  functions: RegExp
  /** Where calls look the same: what follows the parameters of a definition. */
  body?: RegExp
  /** Each group holds names that are defined or passed on. */
  names: RegExp
  /** Ends with a bracket that holds a list of such names. */
  lists?: RegExp
}

const SCRIPT: Shapes = {
  functions:
    /(?<![\w$])(?!(?:if|for|while|switch|catch|function|async|return)\b)([\w$]+)(?:(?::[^=\n(]{1,80})? ?[=:]\s*(?:async ?)?(?:function\b[ *\w$]*)?|(?<=default) (?:async )?function ?|\?)?(?:<[^()\n]*>)?\(/g,
  body: /\s*(?:\{|=>|:)/y,
  names:
    /\bexport (?:(default)\b|(?:(?:declare|abstract|async|const) )*[a-z]+[ *]+([\w$]+))|\bexports(?:\.([\w$]+))? *=|^(?:class ([\w$]+)|[\w$.]+\.([\w$]+) *=)/gm,
  lists: /(?:\bexport(?: type| const| let)?|\bexports *=)\s*\{/g,
}
const C_LIKE: Shapes = {
  functions: /\b(?!(?:if|for|foreach|while|switch|catch|using|lock|synchronized)\b)(\w+)(?:<[^()\n]*>)? ?\(/g,
  body: /\s*(?:\{|=>|throws|const|noexcept|override|where)/y,
  names: /\b(?:class|interface|enum|record|struct|package|namespace) ([\w.]+)|\bstatic [^=;(){}\n]*?(\w+) *[=;]/g,
}
const SHAPES: Record<CodeLanguage, Shapes> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  python: {
    functions: /\bdef (\w+)(?:\[.*?\])? ?\(/g,
    names: /\b(?:class|type) (\w+)|^(\w+) ?:|^ {0,4}(\w+(?:, ?\w+)*) *=(?!=)|\bimport ([\w.*, ]+)/gm,
    lists: /\bimport \(/g,
  },
  go: {
    functions: /^func (?:\([^()]*\) )?(\w+)(?:\[.*?\])?\(/gm,
    names: /^(?:type|var|const) (\w+(?:, \w+)*)/gm,
    lists: /^(?:type|var|const) \(/gm,
  },
  rust: {
    functions: /\bfn (\w+)(?:<[^{;]*?>)?\(/g,
    names: /\b(?:struct|enum|trait|type|const|static|mod|union|macro_rules!) (\w+)|\bpub\S* use ([^;]+)/g,
    lists: /\benum \w+[^{;]*\{/g,
  },
  java: C_LIKE,
  c: C_LIKE,
  cpp: C_LIKE,
  c_sharp: C_LIKE,
}

const LONGEST_PARAMETERS = 2000
// Prose in a long string or comment may start in the first column too, but seldom with these words.
const TOP_LEVEL =
  /\n(?=(?:export|exports|module|function|const|var|class|def|func|fn|pub|impl|static|int|void)\b.*[({=:;])/
const OPTIONAL = /=(?!>)|\?|\.\.\.|^\*/
const PASSED_ON = /^export (?:type )?\*.*|^from .* import \*|require\(.*\)(?<=(?:exports *= *|\.\.\.)require\(.*)/gm

// Other files know these by a name of their own choice, or by the class's.
const UNNAMED = /^(?:default|exports|constructor|__init__|__new__)$/

/** The names that the edit may have taken away, or whose parameters it changed in a way that a call could notice. */
export function namesAtRisk({ file, language, text, before }: Edit): string[] {
  if (file.status === 'added') return []
  const shapes = SHAPES[language]
  const parts = file.status === 'modified' ? differingParts(before, text) : [before, text]
  const [old = '', now = ''] = parts.map((part) => mask(part, language).code)
  const [oldFunctions, functions] = [functionsIn(old, shapes), functionsIn(now, shapes)]
  const resigned = [...oldFunctions].flatMap(([name, lists]) =>
    lists.every((list) => functions.get(name)?.some((other) => accepts(other, list))) ? [] : name,
  )
  if (file.status === 'modified' && file.removed === 0 && resigned.length === 0) return []
  const [oldNames, names] = [namesIn(old, shapes), namesIn(now, shapes)]
  const atRisk = [...resigned, ...[...oldNames].filter((name) => !names.has(name))]
  const isWhole =
    file.status !== 'modified' ||
    atRisk.some((name) => UNNAMED.test(name)) ||
    (before.match(PASSED_ON) ?? []).some((line) => !text.includes(line))
  const pathWords = (file.oldPath ?? file.path)
    .replace(/\.\w+$/, '')
    .split('/')
    .slice(-2)
  const all = isWhole ? [...atRisk, ...pathWords, ...everyName(mask(before, language).code, shapes)] : atRisk
  return all.flatMap((name) => name.match(/[\w$]+/g) ?? name)
}

/** The names that the added lines may define. */
export function namesDefined(edit: Edit): string[] {
  const { language, masked } = edit
  const code = masked().code
  const added = new Set(addedLines(edit).match(/[\w$]+/g))
  const variables = code.match(/(?<=^(?:const|let|var|type|enum) )[\w$]+/gm) ?? []
  const names = [...everyName(code, SHAPES[language]), ...variables]
  return [...new Set(names)].filter((name) => added.has(name))
}

const everyName = (code: string, shapes: Shapes): string[] => [
  ...functionsIn(code, shapes).keys(),
  ...namesIn(code, shapes),
]

/** Both versions, less the top-level statements at the start and at the end that they share. */
function differingParts(before: string, text: string): string[] {
  const [old, now] = [before.split(TOP_LEVEL), text.split(TOP_LEVEL)]
  const start = old.findIndex((part, at) => part !== now[at])
  if (start < 0) return []
  while (old.length > start && now.length > start && old.at(-1) === now.at(-1))
    for (const parts of [old, now]) parts.pop()
  return [old.slice(start).join('\n'), now.slice(start).join('\n')]
}

/** Whether these parameters take every call that the old ones took: they are the same, and any more are optional. */
function accepts(now: string, old: string): boolean {
  if (now === old) return true
  const [kept, all] = [itemsOf(old), itemsOf(now)]
  return (
    all.length >= kept.length && all.every((item, at) => (at < kept.length ? item === kept[at] : OPTIONAL.test(item)))
  )
}

const itemsOf = (list: string): string[] => outermost(list).replace(/\s+/g, '').split(',').filter(Boolean)

function functionsIn(masked: string, { functions, body }: Shapes): Map<string, string[]> {
  const code = masked.includes('=>') ? masked.replace(/(?<=[=:] |async )([\w$]+) =>/g, '($1) =>') : masked
  const found = new Map<string, string[]>()
  for (const { 0: head, 1: name = '', index } of code.matchAll(functions)) {
    const start = index + head.length
    const list = inside(code, start, LONGEST_PARAMETERS)
    if (body) body.lastIndex = start + list.length + 1
    if (!body || body.test(code)) found.set(name, [...(found.get(name) ?? []), list])
  }
  return found
}

function namesIn(code: string, { names, lists }: Shapes): Set<string> {
  const named = [...code.matchAll(names)].flatMap(([whole, ...groups]) => groups.filter(Boolean).join() || whole)
  const listed = lists ? [...code.matchAll(lists)] : []
  const items = listed.map(({ 0: head, index }) => outermost(inside(code, index + head.length, code.length)))
  // What follows a colon or an equals sign is a value.
  const keys = items.join('\n').replace(/[:=][^,\n]*/g, '')
  return new Set(`${named.join()},${keys}`.match(/[\w$]+(?: as [\w$]+)?/g))
}

/** From `start` up to the bracket that closes the one before it. */
function inside(code: string, start: number, most: number): string {
  const brackets = /[([{]|([)\]}])/g
  brackets.lastIndex = start
  for (let depth = 1, found = brackets.exec(code); found && found.index < start + most; found = brackets.exec(code)) {
    depth += found[1] ? -1 : 1
    if (depth === 0) return code.slice(start, found.index)
  }
  return code.slice(start, start + most)
}
