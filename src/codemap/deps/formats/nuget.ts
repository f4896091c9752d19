import { demand, type Package } from '../package.ts'

interface Lock {
  /** By target framework, then by name. */
  dependencies?: Record<string, Record<string, { type: string; resolved?: string }>>
}

export function readNuget(text: string): Package[] {
  const { dependencies }: Lock = JSON.parse(text)
  demand(dependencies, 'it has no dependencies section')
  return Object.values(dependencies)
    .flatMap((framework) => Object.entries(framework))
    .map(([name, { type, resolved = '' }]) => ({
      name,
      version: resolved,
      direct: type === 'Direct',
      origin: type === 'Project' ? 'workspace' : 'registry',
    }))
}
