import { CcgError } from '../../errors.ts'
import { didYouMean } from '../../nearest.ts'
import { STRATEGIES } from './strategies.ts'
import { AXES, type Labels } from './task.ts'

export type Overrides = Partial<Labels> & { strategy?: string }

/** The reason of a label that no rule chose. */
export const CHOSEN = 'chosen by hand'

const CHOICES: Record<string, readonly string[]> = { ...AXES, strategy: Object.keys(STRATEGIES) }

/** The values of `--type`, `--size`, `--domain`, `--risk` and `--strategy`, in any letter case. */
export function readOverrides(option: (name: string) => string | undefined): Overrides {
  const given = Object.entries(CHOICES).flatMap(([name, values]) => {
    const typed = option(name)
    if (typed === undefined) return []
    const value = values.find((each) => each.toLowerCase() === typed.toLowerCase())
    if (value) return [[name, value]]
    const hints = name === 'size' ? [] : didYouMean(typed, values)
    throw new CcgError('usage', `--${name}: expected one of ${values.join(', ')}, got "${typed}".`, ...hints)
  })
  return Object.fromEntries(given)
}
