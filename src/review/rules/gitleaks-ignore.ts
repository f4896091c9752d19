import { decode } from '../../files.ts'
import { readObjects } from '../../git/objects.ts'
import type { GitPlace } from '../../git/run.ts'
import type { Finding } from '../../records/finding.ts'

/** The findings to keep, of one commit or of a change that has no commit yet. */
export type Sieve = (findings: Finding[], commit?: string) => Finding[]

// `[commit:]file:rule:line`. The rule's name is gitleaks' own, and means nothing here.
const FINGERPRINT = /^[ \t]*([^#\s].*):[^:\n]+:(\d+)[ \t]*$/gm

/** Drops the secrets that a revision's .gitleaksignore lists. The file is read only once a secret is found. */
export function gitleaksSieve(place: GitPlace, revision: string): Sieve {
  let listed: Set<string> | undefined
  return (findings, commit) =>
    findings.filter(({ source, file, line }) => {
      if (source !== 'rule:secret') return true
      listed ??= readPlaces(place, revision)
      return !listed.has(`${file}:${line}`) && !listed.has(`${commit}:${file}:${line}`)
    })
}

function readPlaces(place: GitPlace, revision: string): Set<string> {
  const [blob] = readObjects(place, [`${revision}:.gitleaksignore`])
  const fingerprints = blob ? decode(blob).matchAll(FINGERPRINT) : []
  return new Set(Array.from(fingerprints, ([, file, line]) => `${file}:${line}`))
}
