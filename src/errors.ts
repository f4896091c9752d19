export const EXIT = { pass: 0, blocked: 1, usage: 2, failed: 3 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

/** An expected failure. The message names the cause; each hint is a way forward. */
export class CcgError extends Error {
  readonly kind: Exclude<keyof typeof EXIT, 'pass'>
  readonly hints: string[]

  constructor(kind: CcgError['kind'], message: string, ...hints: string[]) {
    super(message)
    this.kind = kind
    this.hints = hints
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { code, syscall, path } = error as NodeJS.ErrnoException
  // Node's recursive mkdir reports whatever stops it as ENOENT.
  return code === 'ENOENT' && syscall === 'mkdir'
    ? `Cannot create ${path}: is the disk full or read-only?`
    : error.message
}

/** The errno-style code of a system error, such as ENOENT. */
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code
