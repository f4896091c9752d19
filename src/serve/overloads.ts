import type { Definition } from '../codemap/facts.ts'

/** An overload's signature gives way to the function's body. */
export function withoutOverloads(all: Definition[]): Definition[] {
  const key = ({ path, qualifiedName }: Definition): string => `${path}#${qualifiedName}`
  const withBody = new Set(all.filter(({ parameters, bodiless }) => parameters && !bodiless).map(key))
  return all.filter((each) => !each.bodiless || !withBody.has(key(each)))
}
