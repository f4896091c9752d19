import { categorise } from '../categories.ts'
import { newLines } from './new-lines.ts'
import type { Rule } from './rule.ts'

const CONTROL = /[\u202a-\u202e\u2066-\u2069]/
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/
const OVERRIDE = /[\u202d\u202e]/
// Message formatters put this pair around each inserted value.
const ISOLATED_VALUE = /\u2068[^\u202a-\u202e\u2066-\u2069]*\u2069/g
const TRANSLATION = /(?:^|\/)(?:locales?|i18n|l10n|translations?|lang)\/|\.(?:pot?|ftl|xlf|xliff|arb|strings|resx)$/i

/** Characters that make an editor show code in another order than the compiler reads it (CVE-2021-42574). */
export const bidi: Rule = {
  name: 'bidi',
  *scan(text, { path, binary }) {
    if (!CONTROL.test(text) || TRANSLATION.test(path) || (binary && text.includes('\ufffd'))) return
    const runs = ['code', 'ci'].includes(categorise(path))
    let at = 0
    for (const line of text.split('\n')) {
      const control = CONTROL.exec(line.replace(ISOLATED_VALUE, ''))?.[0]
      const needed = RIGHT_TO_LEFT.test(line)
      if (control && (!needed || (runs && OVERRIDE.test(line)))) {
        const code = control.charCodeAt(0).toString(16).toUpperCase()
        // Text pasted from a web page often brings a left-to-right embedding, which reorders nothing.
        const reorders = /[\u202b\u202d\u202e\u2066\u2067]/.test(line)
        yield {
          at,
          severity: runs && reorders && !needed ? 'high' : 'medium',
          title: 'Hidden bidirectional character',
          detail: `U+${code} can make this line read differently from how it runs. Remove it, or write it as an escape.`,
          value: line.trim(),
        }
      }
      at += line.length + 1
    }
  },
  whole: newLines,
}
