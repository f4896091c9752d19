import type { Consensus, Position } from '../../records/finding.ts'
import { differs, stanceOf, standingOf } from '../../review/wording.ts'
import { bold, dim, magenta } from '../../terminal/colour.ts'
import { sideBySide, terminalWidth, truncate, wrap } from '../../terminal/layout.ts'
import { safe, safeLines } from '../../terminal/safe.ts'

const INDENT = '    '

/** A model's finding: the code, then each position, side by side where they differ. */
export function consensusView(consensus: Consensus, detail: string): string[] {
  const { quote, positions } = consensus
  const width = terminalWidth() - INDENT.length
  const column = (position: Position): { title: string; text: string } => ({
    title: bold(safe(position.model)),
    text: safeLines(`${stanceOf(position)}: ${position.text}`),
  })
  const reviewers = positions.filter(({ role, severity }) => role === 'reviewer' && severity)
  const ruling = positions.find(({ role }) => role === 'synthesiser')
  const sides = differs(consensus) ? [...reviewers, ...(ruling ? [ruling] : [])].slice(0, 2) : []
  const last = ruling && !sides.includes(ruling) ? [`${ruling.model} ${stanceOf(ruling)}: ${ruling.text}`] : []
  return [
    truncate(`${dim('>')} ${safe(quote)}`, width),
    ...(sides.length > 0 ? sideBySide(sides.map(column), width) : wrap(safeLines(detail), '', width)),
    ...last.flatMap((text) => wrap(dim(safeLines(text)), '', width)),
    ...wrap(`${magenta(consensus.kind)} ${dim(`· ${safe(standingOf(consensus))}`)}`, '', width),
  ].map((line) => INDENT + line)
}
