// Values that are known by the name they are given.
import { passwordCertainty } from './credentials.ts'
import type { Certainty, Secret } from './secret.ts'
import { isRandom, isStandIn } from './values.ts'

// What may stand between a name and its value, in the languages and formats that people commit.
const LINK = [
  /\\?["'`]?\]?[ \t]{0,40}(?::[ \t]?&?[\w<>[\]]{1,12}[ \t]?=|[ \t]string[ \t]=|\[\][ \t]?=|=>|[:?+]?=|:-?)/, // name = value
  /["'],|["']?\(|["']\)?[ \t](?:\|\||\?\?|or)|[ \t](?:\|\||\?\?)/, // set("name", value), setName(value), name || value
  /["'][ \t]value=|\r?\n[ \t]{1,40}value:|>|[ \t]/, // XML, Kubernetes, #define and flags
]
const VALUE =
  /[ \t]{0,40}(?:(?:\r?\n[ \t]{1,40})?[bru@]?\\?["'`]([^\s"'`\\]{6,4096})\\?["'`]|([^\s"'`\\,;<>()[\]{}&]{6,4096})(?![^\s"'`\\,;<)\]}&]))/
const NAME_END = /[\w.-]{0,40}/
const ASSIGNMENT = new RegExp(`(${NAME_END.source})(${LINK.map(({ source }) => source).join('|')})${VALUE.source}`, 'y')
const KEYWORD = /secret|token|pass|pwd|key|cred|auth|api|access|client|salt/gi

// These judge the name in snake_case.
const PASSWORD_NAME = /(?:password|passwd|passphrase|(?:^|_)(?:pass|pwd))(?:_?\d|_(?:prod|production|value))?$/
const SECRET_NAME =
  /secret|token(?!i[sz])|password|passwd|credential|(?:api|access|auth|private|priv|signing|encryption|master|app|application|account|license|licence|service|admin|client|session|hmac|aes|jwt|consumer|subscription|storage)_?key|(?:^|_)(?:auth|authorization)$|^(?!.*(?:cache|sort|row|hash|primary|foreign|partition|routing|object|item|map))[a-z\d]+_key$/
const VAGUE_NAME = /(?:^|_)(?:key|api|access|creds?|salt)(?:_|$)|client_?id$/
const HARMLESS_NAME =
  /public|publishable|(?:^|_)(?:pub|site|csrf|xsrf|page|next|continuation|idempotency|cache|gpg|fake|mock|dummy|example|sample|invalid|expected)_|(?:^|_)(?:name|url|uri|path|file|dir|hash|hashed|digest|sha\d*|md5|checksum|fingerprint|thumbprint|address|addr|contract|mint|type|version|prefix|arn|ref|regex|pattern|chars|alphabet|header|field|label|endpoint|commit|rev|guid)$/

/** Generated-looking values, and passwords of any look, that are assigned to a telling name. */
export function* findAssignments(text: string): Generator<Secret> {
  let next = 0
  for (const { 0: keyword, index } of text.matchAll(KEYWORD)) {
    if (index < next) continue
    ASSIGNMENT.lastIndex = index + keyword.length
    const [whole = '', rest = '', link = '', quoted, bare] = ASSIGNMENT.exec(text) ?? []
    const value = quoted ?? bare
    next = index + keyword.length + rest.length
    if (value === undefined || !/[\dA-Z]|^[a-z]{16,}$/.test(value)) continue
    const before = text.slice(Math.max(0, index - 40), index)
    const name = before.slice(before.search(/[\w-]*$/)) + keyword + rest
    const certainty = judge(name, value, quoted !== undefined, /[=:>]/.test(link))
    if (!certainty) continue
    const start = index + keyword.length + whole.lastIndexOf(value)
    next = start + value.length
    yield { kind: certainty === 'public' ? 'Client id' : 'Hard-coded secret', certainty, start, end: next }
  }
}

function judge(written: string, value: string, quoted: boolean, assigned: boolean): Certainty | undefined {
  const name = written
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase()
  const password = PASSWORD_NAME.test(name)
  const telling = password || SECRET_NAME.test(name)
  if (!(telling || VAGUE_NAME.test(name)) || HARMLESS_NAME.test(name) || isOtherThing(value)) return undefined
  if (name.endsWith('client_id') && /^\d{16,19}$/.test(value)) return 'public'
  // Unquoted and without a digit, it is a variable or prose.
  if (
    !quoted &&
    (!/\d/.test(value) ? value.length < 20 : /^[a-z_]\w*(?:(?:\.|->|::)[a-z_]\w*)+$/i.test(value) && !isRandom(value))
  )
    return undefined
  if (password && assigned) return /\d/.test(value) || isRandom(value) ? passwordCertainty(value) : undefined
  if (value.length < 10 || isStandIn(value) || !isRandom(value)) return undefined
  if (!telling || name.endsWith('_id'))
    return value.length < 14 || !assigned ? undefined : name.endsWith('_id') ? 'public' : 'possible'
  return value.length >= 16 && (quoted || assigned) ? 'likely' : 'possible'
}

// URLs, files, versions, digests, addresses on a block chain, keys that are public by design, and text in other scripts.
const isOtherThing = (value: string): boolean =>
  /:\/\/|^\.{1,2}\/|\.(?:[a-z]{2,4}|json5)$|^[~^>=v]*\d+\.\d+|^(?:sha\d+|md5|h1)[:-]|^0x[a-fA-F\d]{1,40}$|^(?:pk_(?:live|test)|phc|sb_publishable)_|^MI[IG].{2,3}(?:ANBg|A0GCS)|[^ -~]/.test(
    value,
  )
