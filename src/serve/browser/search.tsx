import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { useData } from './data.ts'
import { Dialog } from './dialog.tsx'
import { go } from './location.ts'

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

export function Search({ onClose }: { onClose(): void }): VNode {
  const [text, setText] = useState('')
  const [chosen, setChosen] = useState(0)
  const { data: hits = [], stale, failure } = useData('search', { q: text })
  // Enter may come before the answer does.
  const [isEntered, setEntered] = useState(false)
  useEffect(() => {
    if (!isEntered || stale) return
    const hit = hits[chosen]
    if (!hit) return setEntered(false)
    go(hit.href)
    onClose()
  }, [isEntered, stale])
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key]
    if (step && hits.length > 0) setChosen((chosen + step + hits.length) % hits.length)
    else if (event.key === 'Enter') setEntered(true)
    else return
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
