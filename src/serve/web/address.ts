// The URL of each view. The browser uses this too.

export const VIEWS = ['changes', 'history', 'insights', 'architecture'] as const
export type View = (typeof VIEWS)[number]

export type Query = Record<string, string | undefined>
export type Parameters = Record<string, string | number | undefined>

export function address(path: View | `api/${string}`, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))
  const query = String(new URLSearchParams(given)).replaceAll('%2F', '/')
  return `/${path}${query && `?${query}`}`
}

/** A file's definitions beside its code. */
export const codeAddress = (path: string, line?: number): string =>
  address('architecture', { level: 'code', path, line })

export const logicAddress = (id: string): string => address('architecture', { level: 'logic', id })
