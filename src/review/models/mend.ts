// Models stray from a schema in the same few ways. Where the meaning is plain, a reply is brought back to it.
import type { Mend } from '../../providers/reply.ts'
import type { Severity } from '../../records/finding.ts'
import type { Reported } from './ground.ts'

type Fields = Record<string, unknown>

const KEYS = {
  file: /^(?:file|path|file_?(?:path|name))$/i,
  line: /^(?:lines?|line_?(?:number|no|start)|start_?line)$/i,
  quote:
    /^(?:\w*(?:quote|snippet|excerpt)\w*|(?:\w+_)?code|evidence|anchor|(?:code|source)_?line|line_?(?:text|content))$/i,
  title: /^(?:title|summary|issue)$/i,
  detail: /^(?:details?|description|explanation|message|reason|body)$/i,
  severity: /^(?:severity|level|priority)$/i,
}
const SEVERITY_WORDS: [Severity, RegExp][] = [
  ['critical', /^(?:critical|blocker|p0)\b/i],
  ['high', /^(?:high|major|error|p1)\b/i],
  ['medium', /^(?:medium|moderate|warning|p2)\b/i],
  ['low', /^(?:low|minor|info\w*|nit\w*|trivial|suggestion|note|p3)\b/i],
]

/** Findings that stay unreadable are left out and counted. If that is all of them, the repair is tried first. */
export const mendFindings: Mend = ({ findings, message, risk }, lastTry) => {
  if (!Array.isArray(findings)) return { findings }
  const mended = findings.map((finding) => mendFinding(Object(finding)))
  const readable = mended.filter(({ file, quote, title }) => file && quote && title)
  return {
    findings: readable.length > 0 || lastTry ? readable : mended,
    unreadable: mended.length - readable.length,
    message: textOf(message),
    risk: numberOf(risk),
  }
}

export const mendRulings: Mend = ({ rulings }) => ({
  rulings: Array.isArray(rulings) ? rulings.map((ruling) => mendRuling(Object(ruling))) : rulings,
})

function mendFinding(finding: Fields): Partial<Reported> {
  const read = <Value>(key: keyof typeof KEYS, as: (value: unknown) => Value | undefined): Value | undefined =>
    [key, ...Object.keys(finding).filter((name) => KEYS[key].test(name))].map((name) => as(finding[name])).find(Boolean)
  const [, file, lineInPath] = /^(.+?)(?::(\d{1,9})[\d:-]{0,40})?$/s.exec(read('file', textOf)?.trim() ?? '') ?? []
  const detail = read('detail', textOf) ?? ''
  const title = read('title', textOf) ?? textOf(detail.split(/(?<=\.)\s/)[0])
  return {
    file,
    line: Math.trunc(read('line', numberOf) ?? numberOf(lineInPath) ?? 0),
    quote: read('quote', textOf) ?? firstCodeSpan(`${title} ${detail}`),
    title,
    detail,
    // Unrated, it is shown and cannot block.
    severity: read('severity', severityOf) ?? 'medium',
  }
}

const mendRuling = ({ claim, reason, real, severity }: Fields): Fields => ({
  claim: numberOf(claim),
  reason: textOf(reason) ?? '',
  real: /^(?:true|yes)$/i.test(String(real)) || (/^(?:false|no)$/i.test(String(real)) ? false : real),
  severity: severityOf(severity),
})

// The first, because a later one is often the proposed fix.
const firstCodeSpan = (text: string): string | undefined => text.match(/`[^`]+`/g)?.find((span) => span.length > 4)

function textOf(value: unknown): string | undefined {
  const text = Array.isArray(value) ? value.join('\n') : value
  return typeof text === 'string' && text.trim() ? text : undefined
}

/** Reads "12", "L12", "12-14" and [12, 14] as 12. */
function numberOf(value: unknown): number | undefined {
  const digits = /\d{1,9}(?:\.\d+)?/.exec(String(value))?.[0]
  return digits === undefined ? undefined : Number(digits)
}

const severityOf = (value: unknown): Severity | undefined =>
  SEVERITY_WORDS.find(([, words]) => words.test(String(value).trim()))?.[0]
