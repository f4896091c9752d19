import type { CodeMap } from '../code-map.ts'
import type { LinkIndex } from '../services/links.ts'
import { isTest, keyOf, type Spot } from './spot.ts'
import { stepsFrom } from './steps.ts'

/** Whether a test reaches a spot, or may. It takes the walk's steps, but stops at the first test and remembers. */
export function testFinder(map: CodeMap, links: LinkIndex): (spot: Spot) => boolean {
  const known = new Map<string, boolean>()
  return (start) => {
    const open = new Map<string, { spot: Spot; cause?: string }>([[keyOf(start), { spot: start }]])
    for (const [key, { spot }] of open) {
      if (known.get(key) ?? isTest(map, spot)) {
        for (let on: string | undefined = key; on; on = open.get(on)?.cause) known.set(on, true)
        return true
      }
      if (known.has(key)) continue
      for (const step of stepsFrom(map, links, spot, false)) {
        if (step.certainty !== 'guess' && !open.has(keyOf(step))) open.set(keyOf(step), { spot: step, cause: key })
      }
    }
    for (const key of open.keys()) known.set(key, false)
    return false
  }
}
