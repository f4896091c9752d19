import { useEffect, useRef, useState } from 'preact/hooks'
import { address, type Parameters } from '../web/address.ts'
import type { Api } from '../web/api.ts'
import { Store, useStore } from './store.ts'

export interface Failure {
  error: string
  hints?: string[]
}

export interface Loaded<Data> {
  data?: Data
  failure?: Failure
  /** The answer is to other parameters, and the new one is on its way. */
  stale?: boolean
}

export const connected: Store<boolean> = new Store<boolean>(true)
const revision = new Store(0)

/** An endpoint's answer, asked for again whenever the repository changes. */
export function useData<Name extends keyof Api>(name: Name, parameters?: Parameters): Loaded<Api[Name]> {
  const url = address(`api/${name}`, parameters)
  const wanted = `${useStore(revision)} ${url}`
  const [loaded, setLoaded] = useState<Loaded<Api[Name]> & { url?: string; wanted?: string }>({})
  const busy = useRef(false)
  // One request at a time, so that a burst of edits costs two answers and not one each.
  useEffect(() => {
    if (busy.current || loaded.wanted === wanted) return
    busy.current = true
    load<Api[Name]>(url).then((answer) => {
      busy.current = false
      setLoaded({ ...answer, url, wanted })
    })
  }, [wanted, loaded])
  return { ...loaded, stale: loaded.url !== url }
}

async function load<Data>(url: string): Promise<Loaded<Data>> {
  try {
    const response = await fetch(url)
    if (response.ok) return { data: await response.json() }
    const isJson = response.headers.get('Content-Type')?.includes('json')
    return { failure: isJson ? await response.json() : { error: await response.text() } }
  } catch {
    return { failure: { error: 'The server does not answer.', hints: ['Start it again with `ccg serve`.'] } }
  }
}

/** A hidden tab lets go of its stream, because a browser allows only six connections to a server. */
export function listenForUpdates(): void {
  let stream: EventSource | undefined
  const update = (): void => revision.set(revision.value + 1)
  const listen = (): void => {
    stream?.close()
    if (document.hidden) return
    stream = new EventSource('/api/updates')
    stream.onmessage = update
    stream.onerror = () => connected.set(false)
    stream.onopen = () => {
      connected.set(true)
      update()
    }
  }
  document.addEventListener('visibilitychange', listen)
  listen()
}
