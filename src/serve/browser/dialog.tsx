import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'

export function Dialog(props: { label: string; onClose(): void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog ref={dialog} aria-label={props.label} closedby="any" onClose={props.onClose}>
      {props.children}
    </dialog>
  )
}
