// Labels a request by rules. It needs no model, and gives a reason for each label.
import { categorise } from '../../../review/categories.ts'
import { plural } from '../../../text.ts'
import { riskyArea, sizeOfFiles } from '../growth.ts'
import { CHOSEN } from '../overrides.ts'
import type { Classification, Labels } from '../task.ts'
import { type Project, pathsIn } from './project.ts'
import { COSMETIC, DANGEROUS, DELICATE, DESTRUCTIVE, HUGE, LARGE, PUZZLING, SIDES, SMALL } from './scope.ts'
import { type Judged, quote } from './sign.ts'
import { typeOf } from './type.ts'

const LONG_REQUEST = 1500
const MANY_POINTS = 5
// The rules read this much; a pasted log says little more after it.
const MOST_READ = 4000

export function classify(request: string, project: Project, given: Partial<Labels> = {}): Classification {
  const prose = request.slice(0, MOST_READ).replace(/```.*?(```|$)/gs, ' ')
  const text = (prose.trim() ? prose : request.slice(0, MOST_READ)).toLowerCase().replaceAll('’', "'")
  const unless = <Value>(value: Value | undefined, judged: Judged<Value>): Judged<Value> =>
    value ? { value, reason: CHOSEN } : judged
  const type = unless(given.type, typeOf(text))
  const domain = unless(given.domain, domainOf(text, project))
  const size = unless(given.size, sizeOf(text, type.value, project))
  const risk = unless(given.risk, riskOf(text, type.value, size.value, project))
  return {
    type: type.value,
    size: size.value,
    domain: domain.value,
    risk: risk.value,
    reasons: { type: type.reason, size: size.reason, domain: domain.reason, risk: risk.reason },
  }
}

const because = <const Value>(value: Value, words: string | undefined): Judged<Value> | undefined =>
  words ? { value, reason: `says ${quote(words)}` } : undefined

function sizeOf(text: string, type: Labels['type'], { named, mentioning }: Project): Judged<Labels['size']> {
  if (type === 'git-action') return { value: 'S', reason: 'a git action edits no files' }
  const broad = because('XL', HUGE(text)) ?? because('L', LARGE(text))
  if (broad) return COSMETIC(text) ? { ...broad, value: 'M' } : broad
  const points = text.match(/^\s*(?:[-*]|\d+[.)、])\s*\S/gm)?.length ?? 0
  if (type === 'feature' && points >= MANY_POINTS) return { value: 'L', reason: `lists ${points} points` }
  if (type === 'feature' && text.length > LONG_REQUEST) return { value: 'L', reason: 'is a long specification' }

  const puzzle = type === 'bugfix' ? because('M', PUZZLING(text)) : undefined
  if (puzzle) return puzzle
  const reach = type === 'refactor' ? new Set([...named, ...mentioning]).size : 0
  if (reach > Math.max(named.length, 1)) {
    return { value: sizeOfFiles(reach), reason: `${plural(reach, 'file')} use what it names` }
  }
  const files =
    named.length || pathsIn(text).filter((path) => /\.\w{1,4}$/.test(path) && !/^\w+\.js$/.test(path)).length
  const small = type === 'performance' ? undefined : because('S', COSMETIC(text) ?? SMALL(text))
  if (files > 0 && !(small && files > 2)) return { value: sizeOfFiles(files), reason: `names ${plural(files, 'file')}` }
  if (mentioning.length === 1) return { value: 'S', reason: `only ${mentioning[0]} has what it names` }
  return small ?? { value: 'M', reason: 'names no file, and nothing marks it as small or large' }
}

function domainOf(text: string, { named, sides, stack }: Project): Judged<Labels['domain']> {
  const all = `${text} ${named.slice(0, 50).join(' ').toLowerCase()}`
  const [front, back] = [SIDES.frontend(all), SIDES.backend(all)]
  if (front && back) return { value: 'fullstack', reason: `says ${quote(front)} and ${quote(back)}` }
  return (
    because('infra', SIDES.infra(all)) ??
    because('frontend', front) ??
    because('backend', back) ?? {
      value: sides.length > 1 ? 'fullstack' : (sides[0] ?? 'backend'),
      reason: sides.length > 0 ? `the project uses ${stack.join(', ')}` : 'the project has no web framework',
    }
  )
}

function riskOf(text: string, type: Labels['type'], size: Labels['size'], project: Project): Judged<Labels['risk']> {
  const low = (reason: string): Judged<'low'> => ({ value: 'low', reason })
  if (type === 'research' || type === 'review') return low('changes no files')
  if (type === 'git-action') return because('high', DESTRUCTIVE(text)) ?? low('discards nothing')
  const { named } = project
  if (size === 'S' && COSMETIC(text)) return low('changes only words or looks')
  if (named.length > 0 && named.every((path) => ['docs', 'test'].includes(categorise(path)))) {
    return low('names only documents and tests')
  }
  const area = named.length <= MANY_POINTS ? riskyArea(named) : undefined
  if (area) return { value: 'high', reason: area }
  const wide = size === 'L' || size === 'XL' ? ({ value: 'medium', reason: `is of size ${size}` } as const) : undefined
  return because('high', DANGEROUS(text)) ?? because('medium', DELICATE(text)) ?? wide ?? low('names no sensitive area')
}
