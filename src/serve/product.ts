import { categorise } from '../review/categories.ts'

// Narrower than the rules' idea of a sample: a folder named testing or template is often part of the product.
const ASIDE =
  /^(?:scripts?|tooling|bench(?:es|marks?)?|deps)\/|(?<!src\/main\/.*)(?:^|\/)(?:examples?|samples?|demos?)\/|\b(?:jest|vitest)\.setup\./

/** Whether a file is the product's own code: no test, example, document, tool or tool's settings. */
export const isProduct = (path: string): boolean => categorise(path) === 'code' && !ASIDE.test(path)

/** The product's own paths, or all of them when it has none among these. */
export function productAmong(paths: string[]): string[] {
  const own = paths.filter(isProduct)
  return own.length > 0 ? own : paths
}

/** The same items, with those in the product's own code first. */
export function productFirst<Item extends { path: string }>(items: Item[]): Item[] {
  const own = new Set([...new Set(items.map(({ path }) => path))].filter(isProduct))
  return items.toSorted((a, b) => Number(own.has(b.path)) - Number(own.has(a.path)))
}
