export interface Judged<Value> {
  value: Value
  reason: string
}

/** Finds whole English words, or Chinese ones anywhere, in lower-case text, and gives those that it found. */
export function sign(english: string, chinese: string): (text: string) => string | undefined {
  const pattern = new RegExp(`\\b(?:${english})\\b|${chinese}`)
  return (text) => pattern.exec(text)?.[0]
}

export const quote = (words: string): string => `"${words}"`
