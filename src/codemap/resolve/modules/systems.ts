import type { Family } from '../../facts.ts'
import type { Project } from '../project.ts'
import { javascriptModules } from './javascript.ts'
import { pythonModules } from './python.ts'
import type { ModuleSystem } from './system.ts'

export const SYSTEMS = {
  javascript: javascriptModules,
  python: pythonModules,
} as Record<Family, (project: Project) => ModuleSystem>
