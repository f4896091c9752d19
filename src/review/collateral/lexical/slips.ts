// What a slip of the hand looks like. A match proves nothing: it only earns the file a real parse.
import type { Edit } from '../edits.ts'
import { type CodeLanguage, outermost } from './mask.ts'

type Slips = (code: string) => Iterable<[start: number, end: number]>

const matching =
  (pattern: RegExp): Slips =>
  (code) =>
    [...code.matchAll(pattern)].map(({ 0: text, index }) => [index, index + text.length])

const KEYWORDS = new Set(
  `abstract accessor and as assert asserts async await break case catch class const continue declare def default del do
  dyn elif else enum except export extends extern fn for from function get global if impl implements import in infer
  instanceof interface is keyof lambda let loop match mod module move mut namespace new nonlocal not of or override
  private protected pub public raise readonly ref return satisfies set static struct throw trait type typeof union
  unique unsafe use using var void where while with yield`.split(/\s+/),
)

const STRAY_PUNCTUATION = matching(
  /(?:[=/%&|^]|(?<!\.)\.|(?<!\+)\+|(?<!-)-|[\w)] \*)\s*[;,)\]}]|[(,{]\s*,|,\s*;|[=+] [=*/] |\b(?:const|let|var|def|fn|func|class|import)\s*[=;]|\b(?:if|while)\s*(?:\(\s*\)|[{:;])/g,
)
const CUT_SHORT = matching(/[=.|&,(]\s*\n\s*(?:if|for|while|return|const|let|var|export|throw) /g)
const WORD_AFTER_LITERAL = matching(/(?:§|\b\d+) +(?!(?:is|as|or|and|when|instanceof|switch)\b)[\w§]/g)
// Where `name Type` is a declaration, two words are odd only as arguments or before a method call.
const TWO_WORDS = matching(
  /\.\w+\((?:[\w.]+, )*(?!(?:new|out|ref|in|await|chan) )[\w.]+ (?!(?:instanceof|is|as) )\w|^[ \t]+(?!(?:return|go|defer|if|for|switch|case|else|throw|new|assert|await|yield) )\w+ \w+\.\w+\(/gm,
)
const NO_COMMA = matching(/[\w§\])}][ \r]*\n\s*(?:[\w$]+: |§)|,[ \r]*\n.*[\w§][ \r]*\n\s*[\w$]+,/g)
const NO_LAST_COMMA = matching(/,[ \r]*\n.*[\w§][ \r]*\n\s*[)}]|\}\s*\n\s*else\b/g)
const NO_SEMICOLON = matching(
  /^(?![ \t]*(?:[@[#]|(?:\} )?(?:if|else|for|foreach|while|where)\b)).*[\w§)](?=[ \r]*\n\s*[\w}])/gm,
)
const NO_SEMICOLON_AFTER_LET = matching(/^[ \t]*(?:let|use) .*[\w§)?](?=[ \r]*\n\s*[\w}])/gm)
const NO_PARENTHESES = matching(/\b(?:if|while|for|switch) +(?!await)[\w!]|\bfunction +[\w$]+ *\{/g)
// Markup cannot be judged without a parser.
const JSX_TAG = matching(/(?<![\w$])<[A-Za-z]|<\/|\/>/g)
const PYTHON_ONLY = matching(
  /[=+,.-][ \r]*\n(?<!\.\.\.\s*|,\s*)|\b(?:if|elif|while) [\w.]+ = |\bdef \w+ *:|&&|\|\||\belse if\b/g,
)

/** Two operands side by side: a lost comma or operator, or a misspelt keyword. */
function* adjacentOperands(code: string): ReturnType<Slips> {
  for (const { 1: left = '', 2: right = '', index } of code.matchAll(/((?<![\w$§'])[\w$§]+|[)\]]) +(?=([\w$§]+))/g)) {
    if (!KEYWORDS.has(left) && !KEYWORDS.has(right)) yield [index, index + left.length]
  }
}

/** Python lines whose indentation does not follow from the line above, and block headers with no colon. */
function* badBlocks(code: string): ReturnType<Slips> {
  const indents = ['']
  let above = { start: 0, opens: false }
  const flat = outermost(code).replace(/\\\r?\n/g, (joint) => ' '.repeat(joint.length))
  for (const { 0: line, 1: indent = '', index } of flat.matchAll(/^([ \t]*)\S.*/gm)) {
    const deeper = indent.length > (indents.at(-1)?.length ?? 0)
    while ((indents.at(-1)?.length ?? 0) > indent.length) indents.pop()
    if (deeper) indents.push(indent)
    const lacksColon = /^\s*(?:def|class|if|elif|else|for|while|try|except|finally|with)\b[^:]*$/.test(line)
    if (lacksColon || deeper !== above.opens || indents.at(-1) !== indent) yield [above.start, index + line.length]
    above = { start: index, opens: line.trimEnd().endsWith(':') }
  }
  if (above.opens) yield [0, code.length]
}

const SCRIPT = [STRAY_PUNCTUATION, CUT_SHORT, adjacentOperands, NO_COMMA, NO_PARENTHESES]
const JAVA_LIKE = [STRAY_PUNCTUATION, WORD_AFTER_LITERAL, TWO_WORDS, NO_SEMICOLON]

// With macros, any run of tokens may be valid C or C++.
const SLIPS: Partial<Record<CodeLanguage, Slips[]>> = {
  javascript: [...SCRIPT, JSX_TAG],
  typescript: SCRIPT,
  tsx: [...SCRIPT, JSX_TAG],
  python: [STRAY_PUNCTUATION, adjacentOperands, PYTHON_ONLY, badBlocks],
  go: [STRAY_PUNCTUATION, CUT_SHORT, WORD_AFTER_LITERAL, TWO_WORDS, NO_LAST_COMMA],
  rust: [STRAY_PUNCTUATION, adjacentOperands, NO_SEMICOLON_AFTER_LET],
  java: JAVA_LIKE,
  c_sharp: JAVA_LIKE,
}

/** Each odd spot on lines that the old version did not have, as offsets. */
export function* newSlips({ language, text, before, masked }: Edit): ReturnType<Slips> {
  for (const find of SLIPS[language] ?? []) {
    let covered = 0
    for (const [from, to] of find(masked().code)) {
      // A minified line is looked at once, however many it holds.
      if (to < covered) continue
      const [start, end] = [Math.max(text.lastIndexOf('\n', from), 0), text.indexOf('\n', to - 1) + 1 || text.length]
      covered = end
      if (!before.includes(text.slice(start, end))) yield [start, end]
    }
  }
}
