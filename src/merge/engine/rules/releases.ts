import { ADDS_MUCH, isLong } from '../doubts/size.ts'
import { compareVersions, splitTag } from '../versions.ts'
import { addsLines, type ClashRule, type Edit, isInsertion, type Piece, piecesOf, tokensOf } from '../weave/draft.ts'
import { linesOf } from '../weave/tokens.ts'
import { isHeading, opensUnreleased, releaseOf, shareHeading } from './headings.ts'

interface Release {
  version: string
  pieces: Piece[]
}

/** What one side added to a changelog. */
interface Addition {
  edit: Edit
  /** What comes before its first release, and so belongs to no release of the other side. */
  pending: Piece[]
  releases: Release[]
}

/** Both sides added to a changelog, and at least one a release. Every entry stays under its own heading. */
export const releases: ClashRule = {
  name: 'both-added',
  reason: 'both sides added to the changelog; the newest release is on top',
  settle(clash, draft) {
    const [a, b] = clash.edits as [Edit, Edit]
    if (!draft.profile.prose || !isInsertion(clash) || clash.edits.length !== 2) return undefined
    if (!addsLines(a) || !addsLines(b) || shareHeading(a, b)) return undefined
    const sides = [a, b].map(cutAtReleases)
    if (sides.every((side) => side.releases.length === 0) || !sides.every(isNewestFirst)) return undefined
    const all = sides.flatMap((side) => side.releases).sort((x, y) => compareVersions(y.version, x.version))
    const pending = sides.toSorted((x, y) => Number(isHeading(x.edit)) - Number(isHeading(y.edit)))
    const runs = [...pending.map((side) => side.pending), ...all.map(({ pieces }) => pieces)]
    return { pieces: runs.flat(), unordered: runs.filter((run) => run.length > 0), doubt: doubtAbout(sides, all) }
  },
}

function cutAtReleases(edit: Edit): Addition {
  const addition: Addition = { edit, pending: [], releases: [] }
  const pieces = piecesOf(edit)
  for (const line of linesOf(edit.added)) {
    const version = releaseOf(line)
    if (version) addition.releases.push({ version, pieces: [] })
    const section = addition.releases.at(-1)?.pieces ?? addition.pending
    section.push(...pieces.splice(0, line.length))
  }
  return addition
}

const isNewestFirst = ({ releases }: Addition): boolean =>
  releases.every(({ version }, i) => compareVersions(releases[i - 1]?.version ?? version, version) >= 0)

function doubtAbout(sides: Addition[], all: Release[]): string | undefined {
  const [ours = [], theirs = []] = sides.map((side) => side.releases.map(({ version }) => splitTag(version)[0]))
  if (ours.some((number) => theirs.includes(number))) return 'both sides added the same release'
  if (sides.some(({ edit, pending }) => pending.length > 0 && !opensUnreleased(edit)))
    return 'one side made a release while the other added to the list of changes'
  if (sides.every(({ edit }) => opensUnreleased(edit))) return 'both sides added a section for what is unreleased'
  if (all.some(({ pieces }) => isLong(tokensOf(pieces)))) return ADDS_MUCH
  // Where an older major version is still maintained, its fixes usually have to be announced for the newer one too.
  const majors = new Set(all.map(({ version }) => Number.parseInt(version, 10)))
  const sections = all.length + sides.filter(({ pending }) => pending.length > 0).length
  return majors.size > 1 && sections > 2 ? 'the sides have released from separate lines of development' : undefined
}
