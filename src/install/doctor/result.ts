import { CcgError } from '../../errors.ts'

/** What a check found. `fail` means that some part of the guard does not work. */
export interface Result {
  status: 'ok' | 'warn' | 'fail'
  detail: string
  fix?: string
}

export const ok = (detail: string): Result => ({ status: 'ok', detail })
export const warn = (detail: string, fix: string): Result => ({ status: 'warn', detail, fix })
export const fail = (detail: string, fix: string): Result => ({ status: 'fail', detail, fix })

/** An expected error as a failed check. Any other is thrown again. */
export function failureOf(error: unknown, fix: string): Result {
  if (error instanceof CcgError) return fail(error.message, error.hints.join(' ') || fix)
  throw error
}
