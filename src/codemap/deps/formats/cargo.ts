import { parse } from 'smol-toml'
import { demand, type Package } from '../package.ts'

interface Crate {
  name: string
  version: string
  /** Absent for the project's own crates. */
  source?: string
  /** `name`, or `name version` where several versions are locked. */
  dependencies?: string[]
}

// The public index lives on GitHub, whose host says nothing about other registries there.
const PUBLIC_INDEX = 'registry+https://github.com/rust-lang/crates.io-index'

export function readCargo(text: string): Package[] {
  const lock = parse(text) as { package?: Crate[]; root?: Crate }
  const crates = [lock.root ?? [], lock.package ?? []].flat()
  demand(crates.length > 0, 'it lists no package')
  const declared = new Set(
    crates.flatMap(({ source, dependencies = [] }) =>
      source ? [] : dependencies.map((each) => each.replace(/ \(.*/, '')),
    ),
  )
  return crates.map(({ name, version, source }) => ({
    name,
    version,
    direct: declared.has(name) || declared.has(`${name} ${version}`),
    origin: !source ? 'workspace' : source.startsWith('git+') ? 'git' : 'registry',
    location: source === PUBLIC_INDEX ? undefined : source,
  }))
}
