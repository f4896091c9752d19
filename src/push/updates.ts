import { CcgError } from '../errors.ts'

/** One ref that a push creates, moves or deletes. */
export interface RefUpdate {
  /** As typed, so it may be `HEAD~1` or an id. */
  localRef: string
  /** Undefined for a deletion. */
  localId?: string
  remoteRef: string
  /** Undefined for a new ref. */
  remoteId?: string
}

// The local ref may hold spaces, as in `main@{1 day ago}`.
const HOOK_LINE = /^(.+) ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/

/** The updates that git lists on pre-push's stdin. */
export const parseUpdates = (stdin: string): RefUpdate[] =>
  (stdin.match(/[^\r\n]+/g) ?? []).map((line) => {
    const [, localRef, localId, remoteRef, remoteId] = HOOK_LINE.exec(line) ?? []
    if (localRef && remoteRef) return { localRef, localId: present(localId), remoteRef, remoteId: present(remoteId) }
    const hint = 'Git gives pre-push lines of: LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID'
    throw new CcgError('usage', `Cannot read this line of the push: ${line}`, hint)
  })

const present = (id: string | undefined): string | undefined => (id && /[^0]/.test(id) ? id : undefined)
