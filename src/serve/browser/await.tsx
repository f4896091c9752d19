import type { ComponentChildren, VNode } from 'preact'
import type { Loaded } from './data.ts'
import { Empty } from './parts.tsx'

/** The children once there is data; until then what is being done, or what went wrong. */
export function Await<Data>(props: {
  of: Loaded<Data>
  doing: string
  children(data: Data): ComponentChildren
}): VNode {
  const { data, failure, stale } = props.of
  if (data !== undefined)
    return (
      <div class="contents" aria-busy={stale}>
        {props.children(data)}
      </div>
    )
  if (failure && !stale) return <Empty title={failure.error}>{failure.hints?.join(' ')}</Empty>
  return (
    <p class="empty waiting" aria-busy="true">
      {props.doing}…
    </p>
  )
}
