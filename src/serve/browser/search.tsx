import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useData } from './data.ts'
import { Dialog } from './dialog.tsx'
import { go } from './location.ts'

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

export function Search({ onClose }: { onClose(): void }): VNode {
  const [text, setText] = useState('')
  const [chosen, setChosen] = useState(0)
  const { data: hits = [], stale, failure } = useData('search', { q: text })
  const onKeyDown = (event: KeyboardEvent): void => {
    const [step, hit] = [STEPS[event.key], hits[chosen]]
    if (step && hit) setChosen((chosen + step + hits.length) % hits.length)
    else if (event.key === 'Enter' && hit && !stale) {
      go(hit.href)
      onClose()
    } else return
    event.preventDefault()
  }
  return (
    <Dialog label="Search" onClose={onClose}>
      <input
        aria-label="Name of a definition or file"
        placeholder="Name of a function, type or file"
        spellcheck={false}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value)
          setChosen(0)
        }}
      />
      <div aria-busy={stale}>
        {hits.map(({ name, kind, place, href }, at) => (
          <a key={href} class="row" href={href} aria-current={at === chosen} onClick={onClose}>
            <code class="clip">{name}</code>
            <span class="muted clip grow">{place}</span>
            <span class="muted">{kind}</span>
          </a>
        ))}
      </div>
      {text && !stale && hits.length === 0 && <p class="note">{failure?.error ?? 'Nothing has such a name.'}</p>}
    </Dialog>
  )
}
