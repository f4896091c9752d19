// Credentials that are known by where they stand: in a URL, a header, a command or a manifest.
import type { Certainty, Secret } from './secret.ts'
import { isPatterned, isRandom, isStandIn } from './values.ts'

const URL_PASSWORD = /:\/\/([^\s:/?#@"'`<>]{0,128}):([^\s/?#"'`<>]{3,256})@([\w.[\]${}-]{1,128})/dg
const UNREACHABLE =
  /^(?:localhost|127\.|0\.0\.0\.0|\[|[\w-]+$)|(?:^|\.)(?:example|test|invalid|local|localhost|host|domain|foo|bar)(?:\.\w{2,3})?$/i
const STOCK_PASSWORD =
  /^(?:(?:my|the|some|db|test|user|admin|root|top|super|new|old|wrong|bad)?[_-]?(?:pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|(?:api[_-]?)?key)|test(?:ing)?|foo|bar|baz|foobar|guest|admin|root|user|postgres|mysql|x-oauth-basic|x+)\d{0,4}!?$/i

/** The first column is a text that must be present before the pattern is worth compiling. */
const PLACES: [sign: string, kind: string, pattern: RegExp][] = [
  ['earer ', 'Bearer token', /\b[Bb]earer {1,4}([\w.~+/-]{16,4096}=*)/dg],
  [
    'uthorization',
    'Authorization header',
    /uthorization["'\]]{0,2} ?[:=,] {0,4}["'`]?(?:Basic|[Tt]oken|Api-?[Kk]ey|Bot|SSWS) ([\w.~+/-]{12,4096}=*)/dg,
  ],
  ['curl', 'Password in a command', /\bcurl(?:[^\n]|(?<=\\\r?)\n){0,300}?\s(?:-u|--user)[ =]["']?[\w.@-]{1,128}:([^\s"'`]{4,256})/dg],
  ['mysql', 'Password in a command', /\bmysql\w{0,5} (?:[^\n]{0,120}? )?-p["']?([^\s"'`-][^\s"'`]{5,128})/dg],
  ['sig=', 'Azure shared access signature', /[?&;]sig=([A-Za-z\d%]{43,80}%3[Dd])/dg],
]

export function* findCredentials(text: string): Generator<Secret> {
  if (text.includes('://')) yield* findUrlPasswords(text)
  for (const [sign, kind, pattern] of PLACES) {
    if (!text.includes(sign)) continue
    for (const match of text.matchAll(pattern)) {
      const value = match[1] as string
      const certainty = kind.startsWith('Password')
        ? passwordCertainty(value)
        : isRandom(value) && !isStandIn(value) && !isStock(value) && 'likely'
      if (certainty) yield secretAt(match, 1, kind, certainty)
    }
  }
  if (text.includes('kind: Secret')) yield* findManifestValues(text)
}

/** How sure it is that a value in a password's place is a real one; undefined for a stand-in. */
export function passwordCertainty(value: string): Certainty | undefined {
  if (isStandIn(value) || isStock(value) || isPatterned(value)) return undefined
  const classes = [/[a-z]/, /[A-Z]/, /\d/, /[^\w.-]/].filter((pattern) => pattern.test(value)).length
  return value.length >= 12 && (classes === 4 || (classes > 1 && isRandom(value))) ? 'likely' : 'possible'
}

/** Whether it is a password that manuals use, or a variable's name, as it stands or in base64 after a user's name. */
function isStock(value: string): boolean {
  const decoded = Buffer.from(value.slice(0, 100), 'base64').toString().trim()
  return (
    STOCK_PASSWORD.test(value) ||
    /^[A-Z]+(?:_[A-Z]+){1,9}$/.test(value) ||
    STOCK_PASSWORD.test(decoded.replace(/^\w+:/, ''))
  )
}

/** The secret that is one group of a match made with the `d` flag. */
function secretAt(match: RegExpExecArray, group: number, kind: string, certainty: Certainty): Secret {
  const [start, end] = match.indices?.[group] ?? [match.index, match.index + match[0].length]
  return { kind, certainty, start, end }
}

function* findUrlPasswords(text: string): Generator<Secret> {
  for (const match of text.matchAll(URL_PASSWORD)) {
    const [, user, password = '', host = ''] = match
    const certainty = password !== user && passwordCertainty(password)
    if (!certainty) continue
    // Even a weak password matters when the host is real.
    const reachable = !UNREACHABLE.test(host) && password.length >= 6
    yield secretAt(match, 2, 'Password in a URL', reachable ? 'likely' : certainty)
  }
}

function* findManifestValues(text: string): Generator<Secret> {
  let offset = 0
  for (const manifest of text.split(/^(?=---)/m)) {
    const data = /^kind: Secret\s*$/m.test(manifest) && /^data:\r?\n(?: [^\n]*\n?){1,200}/m.exec(manifest)
    for (const { 1: value = '', 0: entry, index } of data
      ? data[0].matchAll(/: ["']?([A-Za-z\d+/]{8,}={0,2})(?![\w.-])/g)
      : []) {
      const plain = Buffer.from(value, 'base64').toString()
      const certainty = !plain.includes('BEGIN CERTIFICATE') && passwordCertainty(plain)
      const end = offset + (data as RegExpExecArray).index + index + entry.length
      if (certainty) yield { kind: 'Kubernetes secret', certainty, start: end - value.length, end }
    }
    offset += manifest.length
  }
}
