import { Script } from 'node:vm'
import type { Edit } from '../edits.ts'
import { damageIn } from '../lexical/damage.ts'
import { newSlips } from '../lexical/slips.ts'

const NAMES = String.raw`\{\s*(?:[\w$]+(?: as [\w$]+)?\s*(?:,\s*|(?=\})))*\}`
const SOURCE = String.raw`\s*(?:'[^'\n]*'|"[^"\n]*")`
const MODULE_SYNTAX = new RegExp(
  [
    String.raw`^import\s*(?:(?:[\w$]+|(?:[\w$]+,\s*)?(?:${NAMES}|\* as [\w$]+))\s*from)?${SOURCE}`,
    String.raw`^export\s*(?:(?:${NAMES}|\*(?: as [\w$]+)?)\s*from${SOURCE}|${NAMES})`,
    String.raw`^export (?=(?:const|let|var|function|async|class)\b)`,
    '^#!.*',
  ].join('|'),
  'gm',
)

/** Whether the edit may have broken the file's syntax. It takes about a millisecond, and loads nothing. */
export function mayBeBroken(edit: Edit): boolean {
  const { language, text, before, masked } = edit
  if (language === 'javascript') {
    if (compiles(text)) return false
    // If the old version did not compile either, the file is JSX or Flow.
    if (compiles(before)) return true
  }
  const [slip] = newSlips(edit)
  return (slip ?? damageIn(text, language, masked())) !== undefined
}

/** Asks V8, which runs nothing. It parses modules only behind a flag, so a module is turned into a function body. */
function compiles(text: string): boolean {
  const body = text
    .replace(MODULE_SYNTAX, ';')
    .replace(/^export default\b/m, ';void ')
    .replaceAll('import.meta', 'meta')
  try {
    new Script(`async()=>{${body}\n}`)
    return true
  } catch {
    return false
  }
}
