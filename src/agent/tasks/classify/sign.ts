export interface Judged<Value> {
  value: Value
  reason: string
}

/** The source of a pattern, written with a line for each group of alternatives. */
export const anyOf = (strings: TemplateStringsArray, ...values: string[]): string =>
  `(?:${String.raw(strings, ...values)
    .trim()
    .replace(/\n\s*/g, '|')})`

/** Finds whole English words, or Chinese ones anywhere, in lower-case text, and gives those that it found. */
export function sign(english: string, chinese: string): (text: string) => string | undefined {
  const pattern = new RegExp(`\\b(?:${english})\\b|${chinese}`)
  return (text) => pattern.exec(text)?.[0]
}

export const quote = (words: string): string => `"${words}"`
