import { newLines } from './new-lines.ts'
import type { Fault, Rule } from './rule.ts'

// `=======` alone is left out: it also underlines headings. SEARCH and REPLACE mark edits in prompts for models.
const MARKER = /^(?:<{7}|>{7}) (?!SEARCH|REPLACE)[^\s<>][^\r\n]{0,200}/gm
// Git names a side with a ref, or with an id and a subject; quoted mail and banners have other text there.
const GIT_LABEL = /^.{8}(?:\S+|[a-f\d]{7,}\b.*|parent of .*|Updated upstream|Stashed changes|Temporary merge branch.*)$/

export const conflictMarker: Rule = {
  name: 'conflict-marker',
  *scan(text) {
    if (!text.includes('<<<<<<< ') && !text.includes('>>>>>>> ')) return
    const lastDivider = text.lastIndexOf('\n=======')
    for (const { 0: value, index } of text.matchAll(MARKER)) {
      yield {
        at: index,
        severity: GIT_LABEL.test(value) || (value[0] === '<' && index < lastDivider) ? 'high' : 'low',
        title: 'Conflict marker',
        detail: 'A merge conflict was left unresolved. Keep the right lines and delete the markers.',
        value,
      }
    }
  },
  whole: {
    needed: newLines.needed,
    conclude(subject, versions) {
      const markers = newLines.conclude(subject, versions)
      // The end of a conflict is worth a finding only when its start has none.
      const opened = new Set(markers.filter(opens).map(({ severity }) => severity))
      return markers.filter((marker) => opens(marker) || !opened.has(marker.severity))
    },
  },
}

const opens = ({ value }: Fault): boolean => value.startsWith('<')
