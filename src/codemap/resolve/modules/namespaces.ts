// Java and C#, where a file says which package or namespace it adds to.
import { groupBy, once, type Project, stemOf } from '../project.ts'
import type { Module, ModuleSystem } from './system.ts'

const namespace = (name: string): Module => ({ files: [], namespace: name })

const shared = {
  separator: '.',
  locate: namespace,
  root: namespace,
  child: (outer, name) => namespace(`${outer.namespace}.${name}`),
  wordsFor: (path) => [stemOf(path)],
  implicitSelf: true,
} satisfies ModuleSystem

export function javaModules(project: Project): ModuleSystem {
  const byStem = once(() =>
    groupBy(project.blobs.keys(), (path) => (path.endsWith('.java') ? stemOf(path) : undefined)),
  )
  return {
    ...shared,
    homes: (name) => byStem().get(name) ?? [],
    surroundings: (file) => [namespace(file.namespace ?? '')],
  }
}

export function csharpModules(project: Project): ModuleSystem {
  const globalUsings = once(() =>
    project
      .mentioning('global')
      .flatMap((path) => (path.endsWith('.cs') && project.facts(path)?.imports) || [])
      .filter(({ reexport }) => reexport)
      .map(({ source }) => source),
  )
  return {
    ...shared,
    surroundings(file, within) {
      const parts = (within?.namespace ?? file.namespace ?? '').split('.')
      const outer = parts.map((_, count) => parts.slice(0, parts.length - count).join('.'))
      return [...new Set([...outer, '', ...globalUsings()])].map(namespace)
    },
    detached: 'anywhere',
  }
}
