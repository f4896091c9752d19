import type { Profile } from '../../../syntax/profile.ts'
import { mapSides } from '../segments.ts'
import { COMMIT, compareVersions, VERSION } from '../versions.ts'
import { type ClashRule, type Draft, tokensOf } from '../weave/draft.ts'
import { keyOf, linesOf, type Token } from '../weave/tokens.ts'

const NAMES_A_VERSION = /version|release/i
const RETURNS_NUMBER = /^(return|export default) "v?\d/
const COMPARISON = /[<>]|[=!]=|\bif\b/
const CEILING = /<=?\s*["']?v?\d|!=/
const RANGE = /[~^]/g
const LEADS_TO_VERSION = /(^|[v^~"]|[=<>~]= ?|(\/|^(- )?image : )[\w.-]+[:@-])$/
const ADDRESS = /^\d{1,3}(\.\d{1,3}){3}$/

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
    if (lost !== won && isAtLeast(ours, theirs) && isAtLeast(theirs, ours)) return undefined
    // The winner may also have changed the range's operator; the loser may not, or that change would be lost.
    if (lost !== won && (lost !== withoutVersions(base) || won?.replace(RANGE, '') !== lost.replace(RANGE, '')))
      return undefined
    const line = lineAt(clash.from, draft.base)
    return isVersion(base[1] ?? '', line, draft)
      ? { pieces: clash[winner], doubt: doubtAbout(line, parts, draft) }
      : undefined
  },
}

/** Both sides moved a pinned commit whose version stands beside it, as in `uses: a/b@1f3e… # v4.1.0`. */
export const pinnedCommit: ClashRule = {
  name: 'version',
  reason: 'both sides pinned a newer commit; the one of the higher version is kept',
  settle(clash, draft) {
    const clashing = { base: clash.base, ours: tokensOf(clash.ours), theirs: tokensOf(clash.theirs) }
    const { base, ours, theirs } = mapSides(clashing, (tokens, side) =>
      COMMIT.test(keyOf(tokens))
        ? lineAt(tokens[0]?.index ?? 0, draft[side])
            .replace(COMMIT, '')
            .split(VERSION)
        : [],
    )
    const isOnePin = [ours, theirs].every((side) => withoutVersions(side) === withoutVersions(base))
    if (base.length !== 3 || !isOnePin || !isAtLeast(ours, base) || !isAtLeast(theirs, base)) return undefined
    if (isAtLeast(ours, theirs) === isAtLeast(theirs, ours)) return undefined
    const pieces = isAtLeast(ours, theirs) ? clash.ours : clash.theirs
    return { pieces, doubt: doubtAbout(base.join(''), [base, ours, theirs], draft) }
  },
}

const withoutVersions = (parts: string[]): string => parts.filter((_, i) => i % 2 === 0).join('\0')

const isAtLeast = (a: string[], b: string[]): boolean =>
  a.every((part, i) => i % 2 === 0 || compareVersions(part, b[i] ?? '') >= 0)

const lineAt = (index: number, tokens: Token[]): string =>
  keyOf(linesOf(tokens).findLast((line) => (line[0]?.index ?? 0) <= index) ?? [])

const namesVersion = (line: string, { statesVersion }: Profile): boolean =>
  NAMES_A_VERSION.test(line) || (statesVersion === true && RETURNS_NUMBER.test(line))

/** Tells a version from a decimal fraction or a network address. */
function isVersion(number: string, line: string, { profile }: Draft): boolean {
  if (namesVersion(line, profile)) return true
  if (ADDRESS.test(number)) return false
  const before = line.slice(0, line.indexOf(number))
  return /\..*\D/.test(number) || (profile.data === true && LEADS_TO_VERSION.test(before))
}

function doubtAbout(line: string, parts: string[][], { profile }: Draft): string | undefined {
  const majors = new Set(parts.map(([, number = '']) => Number.parseInt(number, 10)))
  if (majors.size === 3 && !namesVersion(line, profile)) return 'each side was written for another major version'
  if (profile.data) return CEILING.test(line) ? 'the version is an upper limit' : undefined
  return namesVersion(line, profile) && !COMPARISON.test(line)
    ? undefined
    : 'the higher version may not be the one meant'
}
