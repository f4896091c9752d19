import type { Repo } from '../git/repo.ts'
import { agentsStep } from './agents/step.ts'
import { attributesStep } from './attributes.ts'
import { driverStep } from './driver.ts'
import { hooksStep } from './hooks.ts'
import { hooksPathStep } from './hooks-path.ts'
import { importedConfigStep } from './imported-config.ts'
import { notesStep } from './notes.ts'
import { personalConfigStep } from './personal-config.ts'
import { prepareStep } from './prepare-script.ts'
import { runtimeStep } from './runtime.ts'
import type { Change, InstallOptions, Step } from './step.ts'

// Each step needs only those before it, so git is never pointed at something that is not there yet.
const STEPS: Step[] = [
  runtimeStep,
  hooksStep,
  hooksPathStep,
  driverStep,
  notesStep,
  personalConfigStep,
  attributesStep,
  prepareStep,
  importedConfigStep,
  agentsStep,
]

export const install = (repo: Repo, options: InstallOptions): Change[] =>
  STEPS.flatMap((step) => step.install?.(repo, options) ?? [])

export const uninstall = (repo: Repo): Change[] => STEPS.toReversed().flatMap((step) => step.uninstall(repo))
