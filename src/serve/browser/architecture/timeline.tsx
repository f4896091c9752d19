import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { codeAddress } from '../../web/address.ts'
import type { Step } from '../../web/data/timeline.ts'
import { useData } from '../data.ts'
import { useKeys } from '../keys.ts'
import { go } from '../location.ts'
import { Badge, Time } from '../parts.tsx'

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10]
/** At 1× a step lasts as long as it did, within these bounds. */
const [SHORTEST_MS, LONGEST_MS] = [700, 3000]

/** Replays what agents read and edited. At the end it waits for more, and so follows an agent at work. */
export function Timeline(): VNode {
  const { data: steps, failure } = useData('timeline')
  const [key, setKey] = useState<string>()
  const [playing, setPlaying] = useState(false)
  const [speed, setSpeed] = useState(1)
  const at = steps?.findIndex((step) => step.key === key) ?? -1
  const [step, next] = [steps?.[at], steps?.[at + 1]]
  const show = (shown?: Step): void => {
    if (!shown) return
    setKey(shown.key)
    go(codeAddress(shown.path, shown.line), step ? 'replaceState' : 'pushState')
  }
  useEffect(() => {
    if (!playing || !next) return
    const lasted = step ? Math.min(Math.max(Date.parse(next.ts) - Date.parse(step.ts), SHORTEST_MS), LONGEST_MS) : 0
    const timer = setTimeout(() => show(next), lasted / speed)
    return () => clearTimeout(timer)
  }, [playing, speed, next?.key])
  const toggle = (): void => setPlaying(!playing)
  useKeys({ r: toggle, ',': () => show(steps?.[at - 1]), '.': () => show(next) })

  return (
    <section class="toolbar below" aria-label="Agent timeline">
      <strong>Agent timeline</strong>
      {steps?.length ? (
        <>
          <button type="button" class="play" onClick={toggle}>
            {playing ? 'Pause' : 'Play'}
          </button>
          <select
            aria-label="Speed"
            value={speed}
            onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
          >
            {SPEEDS.map((each) => (
              <option key={each} value={each}>
                {each}×
              </option>
            ))}
          </select>
          <input
            type="range"
            aria-label="Step"
            max={steps.length - 1}
            value={Math.max(at, 0)}
            onInput={({ currentTarget }) => show(steps[currentTarget.valueAsNumber])}
          />
          <span class="muted">{`${at + 1} / ${steps.length}`}</span>
          {step && (
            <output class="contents">
              <Badge word={step.action} />
              <code class="clip">{step.name ?? step.path}</code>
              <span class="muted clip grow">{[step.agent, step.request].filter(Boolean).join(': ')}</span>
              <Time ts={step.ts} />
            </output>
          )}
        </>
      ) : (
        <span class="muted">
          {failure?.error ??
            (steps && (
              <>
                Empty. After <code>ccg install --agent NAME</code>, what an agent reads and edits replays here.
              </>
            ))}
        </span>
      )}
    </section>
  )
}
