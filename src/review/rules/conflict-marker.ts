import { newLines } from './new-lines.ts'
import type { Rule } from './rule.ts'

// `=======` alone is left out: it also underlines headings. SEARCH and REPLACE mark edits in prompts for models.
const MARKER = /^(?:<{7}|>{7}) (?!SEARCH|REPLACE)[^\s<>][^\r\n]{0,200}/gm
// Git names a side with a ref, or with an id and a subject; quoted mail and banners have other text there.
const GIT_LABEL = /^.{8}(?:\S+|[a-f\d]{7,}\b.*|parent of .*|Updated upstream|Stashed changes|Temporary merge branch.*)$/

export const conflictMarker: Rule = {
  name: 'conflict-marker',
  *scan(text) {
    if (!text.includes('<<<<<<< ') && !text.includes('>>>>>>> ')) return
    for (const { 0: value, index } of text.matchAll(MARKER)) {
      yield {
        at: index,
        severity: GIT_LABEL.test(value) || (value[0] === '<' && text.includes('\n=======', index)) ? 'high' : 'low',
        title: 'Conflict marker',
        detail: 'A merge conflict was left unresolved. Keep the right lines and delete the markers.',
        value,
      }
    }
  },
  whole: {
    needed: newLines.needed,
    async conclude(subject, versions) {
      const markers = await newLines.conclude(subject, versions)
      const openers = markers.filter(({ value, severity }) => value.startsWith('<') && severity !== 'low')
      return openers.length > 0 ? openers : markers
    },
  },
}
