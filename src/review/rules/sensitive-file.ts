import type { FileDiff } from '../../git/diff.ts'
import type { Severity } from '../../records/finding.ts'
import { ENVIRONMENT_FILE, isSample, sensitiveKind } from '../categories.ts'
import type { Fault, Rule, Subject, Versions } from './rule.ts'

// Frameworks tell people to commit such environment files, with defaults that are not secret. And a JSON file with a
// telling name may be a schema or a translation.
const OFTEN_SHARED =
  /(?<!^|\/|prod|production|secrets?|local)\.env$|\.env\.(?!.*(?:local|prod|stag|secret|live|bak|backup|old))[^/]+$|(?:credentials|account)\.json$/i
const ENCRYPTED = /^(?:GITCRYPT|\$ANSIBLE_VAULT|DOTENV_PUBLIC_KEY)|ENC\[AES/m
// A Keynote talk is a zip file named `.key`.
const NOT_PRIVATE = /BEGIN (?:CERTIFICATE|(?:\w+ )?PUBLIC KEY)|^ssh-\w+ AAAA|^PK\p{Cc}{2}/u

// Compose and bundlers read plain settings from `.env`. Its own value, so that dismissing it leaves the real alarm armed.
const HARMLESS_SO_FAR = {
  severity: 'medium',
  detail:
    'It seems to hold no credential, but such files tend to gain one. Unless it is for sharing, add it to .gitignore.',
  value: 'no credential',
} satisfies Partial<Fault>

export const sensitiveFile: Rule = {
  name: 'sensitive-file',
  conclude: ({ file }) => faultsOf(file),
  whole: {
    needed: ({ file }) => faultsOf(file).length > 0 || isEnvironment(file),
    conclude: byContent,
  },
}

const isEnvironment = ({ path }: FileDiff): boolean => sensitiveKind(path) === ENVIRONMENT_FILE

async function byContent({ file }: Subject, { now, before }: Versions): Promise<Fault[]> {
  if (holdsNothingSecret(now)) return []
  if (!isEnvironment(file)) return faultsOf(file)
  const { setsCredential } = await import('./env-file.ts')
  if (!setsCredential(now)) return faultsOf(file).map((fault) => ({ ...fault, ...HARMLESS_SO_FAR }))
  // A file that was committed while it was harmless is news again with its first credential.
  return faultsOf(before.some(setsCredential) ? file : { ...file, status: 'added', oldPath: undefined })
}

function faultsOf({ path, oldPath, status }: FileDiff): Fault[] {
  const severity = status === 'modified' ? undefined : severityOf(path)
  // A file that only moved is news if its new name is more telling.
  if (!severity || (oldPath !== undefined && [severity, 'high'].includes(severityOf(oldPath) ?? ''))) return []
  const detail = 'Files like this hold credentials. Take it out with `git rm --cached` and add it to .gitignore.'
  return [{ line: 1, severity, title: sensitiveKind(path) as string, detail, value: '' }]
}

const severityOf = (path: string): Severity | undefined =>
  sensitiveKind(path) === undefined ? undefined : isSample(path) || OFTEN_SHARED.test(path) ? 'medium' : 'high'

const holdsNothingSecret = (text: string): boolean =>
  text.trim() === '' || ENCRYPTED.test(text) || (NOT_PRIVATE.test(text) && !text.includes('PRIVATE KEY'))
