import { sensitiveKind } from '../../../review/categories.ts'

/** Why nothing in a file of this name is ever shown, if so. */
export const withheld = (path: string): string | undefined =>
  sensitiveKind(path) && 'This file may hold credentials, so it is never shown.'
