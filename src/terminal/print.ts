import { safeJson } from './safe.ts'

/** A command's result, on stdout. */
export function print(...lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`)
}

/** Progress, warnings and all that hooks say, on stderr. */
export function say(...lines: string[]): void {
  if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`)
}

export const asJson = (value: unknown): string => safeJson(JSON.stringify(value, undefined, 2))

export const printJson = (value: unknown): void => print(asJson(value))
