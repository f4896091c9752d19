/** How many newlines lie from `start` up to `end`. */
export function countNewlines(text: string, start = 0, end = text.length): number {
  const part = text.slice(start, end)
  let count = 0
  for (let at = part.indexOf('\n'); at >= 0; at = part.indexOf('\n', at + 1)) count++
  return count
}
