// Credentials that are known by where they stand: in a URL, a header or a command.

import { passwordCertainty, tokenCertainty } from './passwords.ts'
import type { Certainty, Secret } from './secret.ts'

const URL_PASSWORD = /:\/\/([^\s:/?#@"'`<>]{0,128}):([^\s/?#"'`<>]{3,256})@([\w.[\]${}-]{1,128})/dg
const UNREACHABLE =
  /^(?:localhost|127\.|0\.0\.0\.0|\[|[\w-]+$)|(?:^|\.)(?:example|test|invalid|local|localhost|host|domain|foo|bar)(?:\.\w{2,3})?$/i

const IN_COMMAND = 'Password in a command'
const IN_CALL = 'Password in a call'
const LOGIN = '(?:\\.login|getConnection|Credentials?|BasicAuth|auth=)\\('

/** The first column is a short pattern that must be present before the pattern is worth compiling. */
const PLACES: [sign: string, kind: string, pattern: RegExp][] = [
  ['earer ', 'Bearer token', /\b[Bb]earer {1,4}([\w.~+/-]{16,4096}=*)/dg],
  [
    'uthorization',
    'Authorization header',
    /uthorization["'\]]{0,2} ?[:=,] {0,12}["'`]?(?:Basic|[Tt]oken|Api-?[Kk]ey|Bot|SSWS) ([\w.~+/-]{12,4096}=*)/dg,
  ],
  [
    'curl',
    IN_COMMAND,
    /\bcurl(?:[^\n]|(?<=\\\r?)\n){0,300}?\s(?:-u|--user)[ =]["']?[\w.@-]{1,128}:([^\s"'`]{4,256})/dg,
  ],
  ['mysql', IN_COMMAND, /\bmysql\w{0,5} (?:[^\n]{0,120}? )?-p["']?([^\s"'`-][^\s"'`]{5,128})/dg],
  ['sshpass', IN_COMMAND, /\bsshpass -p ?["']?([^\s"'`]{4,128})/dg],
  [
    '-SecureString',
    IN_COMMAND,
    /ConvertTo-SecureString (?:-(?:String|AsPlainText|Force) ){0,3}["']([^\s"']{4,128})["']/dg,
  ],
  ['IDENTIFIED BY', IN_COMMAND, /IDENTIFIED BY '([^\s']{4,128})'/dg],
  ['requirepass', 'Password in a setting', /requirepass ["']?((?=[^\s"']{0,127}\d)[^\s"']{6,128})/dg],
  [
    'jwt\\.',
    'Signing secret',
    /\bjwt\.(?:sign|verify|encode|decode)\([^\n]{1,200}?, ?["']([^\s"']{16,256})["']\s?[,)]/dg,
  ],
  ['"kty"', 'Private JSON web key', /"d": ?"([\w-]{43,1400})"/dg],
  ['@tcp\\(', 'Password in a connection string', /\w:([^\s:"'`]{4,128})@tcp\(/dg],
  [LOGIN, IN_CALL, new RegExp(`${LOGIN}[^\\n()]{1,200}, ?["']([^\\s"']{12,128})["']\\)`, 'dg')],
  ['sig=', 'Azure shared access signature', /[?&;]sig=([A-Za-z\d%]{43,80}%3[Dd])/dg],
]

const SIGNS = new RegExp(PLACES.map(([sign]) => `(${sign})`).join('|'), 'g')

export function* findCredentials(text: string): Generator<Secret> {
  if (text.includes('://')) yield* findUrlPasswords(text)
  // One pass finds the signs of all rows.
  const present = new Set(Array.from(text.matchAll(SIGNS), (match) => match.indexOf(match[0], 1) - 1))
  for (const [, kind, pattern] of PLACES.filter((_, row) => present.has(row))) {
    for (const match of text.matchAll(pattern)) {
      const certainty = (kind.startsWith('Password') ? passwordCertainty : tokenCertainty)(match[1] as string)
      // A call's last argument may as well be an option, so only a strong password counts.
      if (certainty && (kind !== IN_CALL || certainty === 'likely')) yield secretAt(match, 1, kind, certainty)
    }
  }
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
