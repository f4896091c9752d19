import { isAbsolute, relative, sep } from 'node:path'

/** A path as git writes it. */
export const slashed = (path: string): string => path.replaceAll(sep, '/')

/** A path from `root`, as git writes it; undefined when it lies outside. Links are not followed. */
export function pathInside(root: string, path: string): string | undefined {
  const inside = slashed(relative(root, path))
  // On Windows, a path on another drive stays absolute.
  return isAtOrUnder('..', inside) || isAbsolute(inside) ? undefined : inside
}

/** For paths as git writes them. The top folder is the empty path. */
export const isAtOrUnder = (place: string, path: string): boolean => place === '' || `${path}/`.startsWith(`${place}/`)
