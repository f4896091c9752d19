import { compareVersions, VERSION } from '../versions.ts'
import { type Clash, type ClashRule, type Draft, tokensOf } from '../weave/draft.ts'
import { keyOf, linesOf } from '../weave/tokens.ts'

const NAMES_A_VERSION = /version|release/i
const COMPARISON = /[<>]|[=!]=|\bif\b/
const CEILING = /<=?\s*["']?v?\d|!=/
const RANGE = /[~^]/g
const LEADS_TO_VERSION = /(^|[v^~"]|[=<>~]= ?)$/
const ADDRESS = /^\d+(\.\d+){3}$/

/** Both sides raised the same version: the higher one wins. */
export const version: ClashRule = {
  name: 'version',
  reason: 'both sides raised a version; the higher one is kept',
  settle(clash, draft) {
    const parts = [clash.base, tokensOf(clash.ours), tokensOf(clash.theirs)].map((side) => keyOf(side).split(VERSION))
    const [base = [], ours = [], theirs = []] = parts
    if (base.length === 1 || ours.length !== base.length || theirs.length !== base.length) return undefined
    const winner = isAtLeast(ours, theirs) ? 'ours' : isAtLeast(theirs, ours) ? 'theirs' : undefined
    // A side that went down has pinned the version, and meant to.
    if (!winner || !isAtLeast(ours, base) || !isAtLeast(theirs, base)) return undefined
    const [won, lost] = (winner === 'ours' ? [ours, theirs] : [theirs, ours]).map(withoutVersions)
    // The winner may also have changed the range's operator; the loser may not, or that change would be lost.
    if (lost !== won && (lost !== withoutVersions(base) || won?.replace(RANGE, '') !== lost.replace(RANGE, '')))
      return undefined
    const line = lineOf(clash, draft)
    return isVersion(base[1] ?? '', line, draft)
      ? { pieces: clash[winner], doubt: doubtAbout(line, parts, draft) }
      : undefined
  },
}

const withoutVersions = (parts: string[]): string => parts.filter((_, i) => i % 2 === 0).join('\0')

const isAtLeast = (a: string[], b: string[]): boolean =>
  a.every((part, i) => i % 2 === 0 || compareVersions(part, b[i] ?? '') >= 0)

const lineOf = ({ from }: Clash, { base }: Draft): string =>
  keyOf(linesOf(base).findLast((line) => (line[0]?.index ?? 0) <= from) ?? [])

/** Tells a version from a decimal fraction or a network address. */
function isVersion(number: string, line: string, { profile }: Draft): boolean {
  if (NAMES_A_VERSION.test(line)) return true
  if (ADDRESS.test(number)) return false
  const before = line.slice(0, line.indexOf(number))
  return /\..*\D/.test(number) || (profile.data === true && LEADS_TO_VERSION.test(before))
}

function doubtAbout(line: string, parts: string[][], { profile }: Draft): string | undefined {
  const majors = new Set(parts.map(([, number = '']) => Number.parseInt(number, 10)))
  if (majors.size === 3 && !NAMES_A_VERSION.test(line)) return 'each side was written for another major version'
  if (profile.data) return CEILING.test(line) ? 'the version is an upper limit' : undefined
  return NAMES_A_VERSION.test(line) && !COMPARISON.test(line)
    ? undefined
    : 'the higher version may not be the one meant'
}
