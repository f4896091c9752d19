import { useEffect, useState } from 'preact/hooks'

/** A value that components can follow. */
export class Store<Value> {
  value: Value
  readonly #listeners = new Set<(value: Value) => void>()

  constructor(value: Value) {
    this.value = value
  }

  set(value: Value): void {
    this.value = value
    for (const listener of this.#listeners) listener(value)
  }

  subscribe(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener)
    listener(this.value)
    return () => this.#listeners.delete(listener)
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(store.value)
  useEffect(() => store.subscribe(setSeen), [store])
  return store.value
}
