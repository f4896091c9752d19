/** The id and time that every record starts with. An id need only differ, and node:crypto takes 2 ms to load. */
export const stamp = (): { id: string; ts: string } => ({
  id: Math.floor(Math.random() * 16 ** 12)
    .toString(16)
    .padStart(12, '0'),
  ts: new Date().toISOString(),
})
