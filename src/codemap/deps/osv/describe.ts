import { fromVector } from 'ae-cvss-calculator'
import type { Vulnerability } from '../../../records/dependencies.ts'
import { type Severity, worstFirst } from '../../../records/finding.ts'
import { pythonName } from '../formats/python.ts'
import { compareVersions } from '../versions.ts'
import type { Query } from './client.ts'

/** An OSV record. */
export interface Advisory extends Rated {
  id: string
  aliases?: string[] | null
  summary?: string
  details?: string
  withdrawn?: string
  affected?: Affected[] | null
}

interface Rated {
  severity?: { score?: string }[] | null
  database_specific?: { severity?: unknown; informational?: unknown } | null
}

interface Affected extends Rated {
  package?: { name?: string; ecosystem?: string }
  ranges?: { type?: string; events?: { fixed?: string }[] | null }[] | null
}

export type Described = Pick<Vulnerability, 'id' | 'aliases' | 'severity' | 'summary' | 'fixed'>

const LABELS: Record<string, Severity> = {
  CRITICAL: 'critical',
  HIGH: 'high',
  MODERATE: 'medium',
  MEDIUM: 'medium',
  LOW: 'low',
}
const LONGEST_SUMMARY = 200

/** The faults of one package version. Records that name each other as aliases are one fault. */
export function describe(query: Query, advisories: Advisory[]): Described[] {
  let groups: Advisory[][] = []
  for (const advisory of advisories.filter(({ withdrawn }) => !withdrawn)) {
    const same = groups.filter((group) => group.flatMap(idsOf).some((id) => idsOf(advisory).includes(id)))
    groups = [...groups.filter((group) => !same.includes(group)), [...same.flat(), advisory]]
  }
  return groups.map((group) => merge(query, group))
}

const idsOf = ({ id, aliases }: Advisory): string[] => [id, ...(aliases ?? [])]

function merge(query: Query, group: Advisory[]): Described {
  // GitHub's records are reviewed and nearly always have a summary.
  const { id } = group.find((advisory) => advisory.id.startsWith('GHSA-')) ?? (group[0] as Advisory)
  const text = group.find(({ summary }) => summary)?.summary ?? group.find(({ details }) => details)?.details ?? ''
  const order = (a: string, b: string): number => compareVersions(query.ecosystem, a, b)
  const fixes = group.flatMap((advisory) => {
    const ranges = affecting(query, advisory).flatMap(({ ranges }) => ranges ?? [])
    const fixed = ranges
      .flatMap(({ type, events }) => (type === 'GIT' ? [] : (events ?? [])))
      .flatMap(({ fixed }) => fixed ?? [])
    return fixed.filter((version) => order(version, query.version) > 0).sort(order)[0] ?? []
  })
  return {
    id,
    aliases: [...new Set(group.flatMap(idsOf))].filter((alias) => alias !== id).sort(),
    severity: group.flatMap((advisory) => severityOf(query, advisory) ?? []).sort(worstFirst)[0] ?? 'unrated',
    summary: text.replace(/\s+/g, ' ').trim().slice(0, LONGEST_SUMMARY),
    fixed: fixes.sort(order).at(-1),
  }
}

function affecting({ ecosystem, name }: Query, { affected }: Advisory): Affected[] {
  const spell = (written = ''): string => (ecosystem === 'PyPI' ? pythonName(written) : written.toLowerCase())
  return (affected ?? []).filter(
    (each) => each.package?.ecosystem === ecosystem && spell(each.package.name) === spell(name),
  )
}

function severityOf(query: Query, advisory: Advisory): Severity | undefined {
  // A malicious package has no score.
  if (advisory.id.startsWith('MAL-')) return 'critical'
  const parts: Rated[] = [advisory, ...affecting(query, advisory)]
  const label = LABELS[String(advisory.database_specific?.severity).toUpperCase()]
  if (label) return label
  const scores = parts.flatMap(({ severity }) => severity ?? []).flatMap(({ score }) => baseScore(score) ?? [])
  if (scores.length === 0) return parts.some((part) => part.database_specific?.informational) ? 'low' : undefined
  const worst = Math.max(...scores)
  return worst >= 9 ? 'critical' : worst >= 7 ? 'high' : worst >= 4 ? 'medium' : 'low'
}

function baseScore(vector = ''): number | undefined {
  try {
    return (fromVector(vector)?.calculateScores(false) as { base?: number } | undefined)?.base
  } catch {
    // A vector that cannot be scored leaves the advisory unrated.
    return undefined
  }
}
