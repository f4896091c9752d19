import type { Finding } from '../../../records/finding.ts'
import { categorise, isFixture } from '../../categories.ts'
import { unlessAllowed } from '../finding.ts'
import type { Breakage, Placed } from './breakage.ts'

const WORDING: Record<Breakage['kind'], [rule: string, title: (name: string) => string, advice: string]> = {
  module: ['broken-import', (name) => `${name} is still imported`, 'Update this import, or keep the file.'],
  export: ['broken-import', (name) => `${name} is still imported`, 'Update this file, or keep the export.'],
  definition: ['broken-import', (name) => `${name} is still used`, 'Update this use, or keep the definition.'],
  call: ['stale-call', (name) => `This call to ${name} no longer fits`, 'Update the call, or the parameters.'],
}

/** The finding for one broken place, under its own rule or another; none when the line is marked as allowed. */
export function breakageFinding({ kind, path, line, name, reason, certain, text }: Placed, rule?: string): Finding[] {
  const [ownRule, title, advice] = WORDING[kind]
  const isMeant = isFixture(path) || categorise(path) === 'docs'
  return unlessAllowed(rule ?? ownRule, path, text, {
    line,
    severity: certain && !isMeant ? 'high' : 'medium',
    title: title(name),
    detail: `${reason}. ${advice}`,
    value: `${name}\n${text.split('\n', line).at(-1)?.trim()}`,
  })
}
