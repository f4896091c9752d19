export const NOTES_REF = 'refs/notes/ccg'

/** Where the remotes' notes are fetched to. They stay apart from ours, so that a fetch can never overwrite one. */
export const FETCHED_NOTES = 'refs/ccg-notes/'

export const fetchedNotesRef = (remote: string): string => `${FETCHED_NOTES}${remote}/ccg`

/** A pattern, because git fails the whole fetch when a plain ref is missing from the remote. */
export const notesRefspec = (remote: string): string => `+${NOTES_REF}*:${fetchedNotesRef(remote)}*`
