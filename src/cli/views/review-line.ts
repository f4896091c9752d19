// The one line that a passing commit prints. It stays clear of the layout code, which is slow to load.
import type { Verdict } from '../../records/review.ts'
import type { Reviewed } from '../../review/review.ts'
import { billOf, reviewersOf, sizeOf } from '../../review/wording.ts'
import { bold, dim, green, red, yellow } from '../../terminal/colour.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { asTyped } from '../as-typed.ts'

const BADGES: Record<Verdict, [mark: string, paint: (text: string) => string]> = {
  merge: ['✔', green],
  discuss: ['!', yellow],
  'fix-required': ['✖', red],
}

export function verdictBadge(verdict: Verdict): string {
  const [mark, paint] = BADGES[verdict]
  return paint(`${mark} ${bold(verdict)}`)
}

export function summaryLine({ review, reused }: Pick<Reviewed, 'review' | 'reused'>): string {
  const { verdict, risk, findings, skipped, models, classification } = review
  const unread = skipped.filter(({ by }) => by === 'rules').length
  const unseen = classification === 'RULES-ONLY' ? 0 : skipped.length - unread
  const facts = [
    sizeOf(review),
    `risk ${risk.score}`,
    safe(reviewersOf(review)),
    verdict === 'merge' && findings.length > 0 && asTyped(`${plural(findings.length, 'note')}: ccg show`),
    unread > 0 && `${unread} not checked`,
    unseen > 0 && `${unseen} not sent`,
    models && models.dropped > 0 && `${models.dropped} dropped`,
    reused ? 'on record' : models && models.calls > 0 && billOf(models),
  ]
  return `ccg ${verdictBadge(verdict)} ${dim(`· ${facts.filter(Boolean).join(' · ')}`)}`
}

export const bypassLine = (kind: 'forced' | 'skipped', reason: string): string =>
  `ccg ${yellow(`! ${bold(kind)}`)} ${dim(`· ${kind === 'forced' ? 'although ' : ''}${reason} · recorded`)}`
