import type { Settings } from '../../config/load.ts'

export interface Budget {
  /** As `Date.now()` counts. */
  deadline: number
  /** Whether there is time for one more file, after this many. */
  allows(done: number): boolean
}

export const OUT_OF_TIME = 'CCG_COLLATERAL_TIMEOUT ran out'

// Past this many files a change is an import or a sweep, and nobody wants to wait for all of it.
const FEW_FILES = 20
const SHARE_FOR_MANY = 0.1

export function startBudget(settings: Settings, share = 1): Budget {
  const [started, ms] = [Date.now(), settings.get('CCG_COLLATERAL_TIMEOUT') * 1000 * share]
  return {
    deadline: started + ms,
    allows: (done) => Date.now() - started < (done < FEW_FILES ? ms : ms * SHARE_FOR_MANY),
  }
}
