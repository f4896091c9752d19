import type { Family } from '../../facts.ts'
import type { Project } from '../project.ts'
import { goModules } from './go.ts'
import { includedModules, zigModules } from './includes.ts'
import { javascriptModules } from './javascript.ts'
import { csharpModules, javaModules } from './namespaces.ts'
import { pythonModules } from './python.ts'
import { rustModules } from './rust.ts'
import type { ModuleSystem } from './system.ts'

export const SYSTEMS = {
  javascript: javascriptModules,
  python: pythonModules,
  go: goModules,
  rust: rustModules,
  java: javaModules,
  csharp: csharpModules,
  c: includedModules,
  proto: includedModules,
  zig: zigModules,
} as Record<Family, (project: Project) => ModuleSystem>
