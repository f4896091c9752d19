import { isTestPath } from '../file-kinds.ts'
import type { Content } from './extract/reader.ts'
import type { FileFacts } from './facts.ts'
import type { MappedLanguage } from './languages.ts'

/** Completes what a text says with what its path says. The content is changed and kept. */
export function place(content: Content, path: string, language: MappedLanguage): FileFacts {
  const isTest = isTestPath(path)
  // These runners go by a name, which means something only in a file that they collect.
  const byName = content.family === 'python' || content.family === 'go'
  const counts = new Map<string, number>()
  for (const definition of content.definitions) {
    const outer = content.definitions[definition.parent ?? -1]
    const owner = outer?.name === definition.owner ? undefined : definition.owner
    const qualifiedName = [outer?.qualifiedName, owner, definition.name].filter(Boolean).join('.').slice(-500)
    const count = (counts.get(qualifiedName) ?? 0) + 1
    counts.set(qualifiedName, count)
    definition.path = path
    definition.qualifiedName = qualifiedName
    definition.id = `${path}#${qualifiedName}${count > 1 ? `~${count}` : ''}`
    if (byName && (!isTest || definition.local)) definition.test = undefined
  }
  return Object.assign(content, { path, language, isTest })
}
