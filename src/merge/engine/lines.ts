/** Lines with their endings. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []

export const indentation = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? ''
