import { randomBytes } from 'node:crypto'

/** The id and time that every record starts with. */
export const stamp = (): { id: string; ts: string } => ({
  id: randomBytes(6).toString('hex'),
  ts: new Date().toISOString(),
})
