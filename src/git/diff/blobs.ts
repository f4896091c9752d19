import { CcgError } from '../../errors.ts'
import { type GitPlace, streamGit } from '../run.ts'

/** Each blob in turn from one git process, holding only one at a time; undefined for one over `limit` bytes. */
export async function* streamBlobs(place: GitPlace, ids: string[], limit: number): AsyncGenerator<Buffer | undefined> {
  let header = ''
  let size = 0
  /** What is still to come of the blob and the newline after it. */
  let left = 0
  let parts: Buffer[] = []
  for await (const chunk of streamGit(place, ['cat-file', '--batch', '--buffer'], { input: `${ids.join('\n')}\n` })) {
    for (let at = 0, end = 0; at < chunk.length; at = end) {
      if (left > 0) {
        end = Math.min(chunk.length, at + left)
        left -= end - at
        if (size <= limit) parts.push(chunk.subarray(at, end))
        if (left === 0) yield size <= limit ? Buffer.concat(parts, size) : undefined
        continue
      }
      end = chunk.indexOf('\n', at) + 1 || chunk.length
      header += chunk.toString('latin1', at, end)
      if (!header.endsWith('\n')) continue
      size = Number(header.split(' ')[2])
      if (Number.isNaN(size)) throw new CcgError('failed', `Git could not read an object: ${header.trim()}`)
      left = size + 1
      header = ''
      parts = []
    }
  }
}
