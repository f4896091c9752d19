// Values that are known by the name they are given.
import { isLikelyAnId } from './ids.ts'
import { ASSIGNMENT, isDirect, isTied, VARIABLE } from './links.ts'
import { passwordCertainty } from './passwords.ts'
import type { Certainty, Secret } from './secret.ts'
import { isRandom, isStandIn, WORDY, wordiness } from './values.ts'

export const NAMED_SECRET = 'Hard-coded secret'

const KEYWORD = /secret|token|pass|pwd|key|cred|auth|api|access|client|salt|sonar/gi

// These judge the name in snake_case.
const PASSWORD_NAME = /(?:password|passwd|passphrase|(?:^|_)(?:pass|pwd))(?:_?\d|_(?:prod|production|value))?$/
const SECRET_NAME =
  /secret|token(?!i[sz])|password|passwd|credential|sonar_login|(?:api|access|auth|private|app)key|(?:^|_)(?:auth|authorization)$/
const SECRET_KEY_NAME =
  /(?:api|access|auth|priv|private|signing|encryption|master|app|application|account|licen[sc]e|service|role|admin|client|session|hmac|aes|jwt|consumer|subscription|storage|write|deploy)_key/
const VAGUE_NAME = /(?:^|_)(?:key|api|access|creds?|salt)(?:_|$)|client_?id$/
const HARMLESS_KIND =
  /public|publishable|(?:^|_)(?:pub|site|csrf|xsrf|page|next|continuation|idempotency|cache|gpg|hashed|fake|mock|dummy|example|sample|invalid|expected)_/
const HARMLESS_ENDING =
  /(?:^|_)(?:name|url|uri|path|file|dir|hash|hashed|digest|sha\d*|md5|checksum|fingerprint|thumbprint|address|addr|contract|mint|type|version|prefix|arn|ref|regex|pattern|chars|charset|characters|alphabet|header|field|label|endpoint|commit|rev|revision|etag|oid|[gu]uid|m?js|css|html|svg|png)$/

// URLs, files, versions, digests, addresses on a block chain, keys that are public by design, sealed secrets,
// and other scripts.
const OTHER_THING =
  /:\/\/|^urn:|^\.{1,2}\/|\.[a-z]{2,4}$|^[~^>=v]*\d+\.\d+|^(?:sha\d+|md5|h1)[:-]|^0x[a-fA-F\d]{1,40}[UL]{0,3}$|^(?:pk_(?:live|test)|phc|sb_publishable)_|^MI[IG].{2,3}(?:ANBg|A0GCS)|^Ag[A-D][A-Za-z\d+/]{400}|[^ -~]/
const IMPORT_PATH = /^\.?[a-z_]+(?:[.:][A-Za-z_]+){2,9}$/
const MEMBER_CHAIN = /^[a-z_]\w{0,60}(?:(?:\.|->|::)[a-z_]\w{0,60}){1,9}$/i

interface Assignment {
  name: string
  value: string
  quoted: boolean
  /** Linked by `=` or the like, and not merely side by side. */
  direct: boolean
  /** Named in capitals, as environment variables are. */
  capitals: boolean
}

/** Generated-looking values, and passwords of any look, that are assigned to a telling name. */
export function* findAssignments(text: string): Generator<Secret> {
  let next = 0
  for (const { 0: keyword, index } of text.matchAll(KEYWORD)) {
    if (index < next) continue
    const after = index + keyword.length
    VARIABLE.lastIndex = ASSIGNMENT.lastIndex = after
    const variable = VARIABLE.exec(text)
    const match = variable ?? ASSIGNMENT.exec(text)
    if (!match) continue
    const [whole, rest = '', link = '', first, second] = match
    const value = (first ?? second) as string
    const start = after + whole.lastIndexOf(value)
    const end = start + value.length
    // Passing over a long value keeps the scan linear.
    next = value.length > 64 ? end : after + rest.length
    const quoted = !variable && first !== undefined
    if (!/[\dA-Z]|^[a-z_-]{16,}$/.test(value) || (!quoted && /[([{>]/.test(text.charAt(end)))) continue
    const before = text.slice(Math.max(0, index - 40), index)
    if (!isTied(before, link)) continue
    const written = before.slice(before.search(/[\w-]*$/)) + keyword + rest
    const direct = isDirect(before, link)
    const certainty = judge({ name: snakeCase(written), value, quoted, direct, capitals: !/[a-z]/.test(written) })
    if (!certainty) continue
    next = end
    yield { kind: certainty === 'public' ? 'Client or key id' : NAMED_SECRET, certainty, start, end }
  }
}

const snakeCase = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])|[.-]/g, '_').toLowerCase()

function judge(assignment: Assignment): Certainty | undefined {
  const { name, value, quoted, direct, capitals } = assignment
  const password = PASSWORD_NAME.test(name)
  const telling = password || SECRET_NAME.test(name) || SECRET_KEY_NAME.test(name)
  if (!telling && !VAGUE_NAME.test(name)) return undefined
  if (HARMLESS_KIND.test(name) || HARMLESS_ENDING.test(name) || OTHER_THING.test(value) || isCode(assignment))
    return undefined
  // The fingerprint of an OpenPGP key.
  if (/signing|gpg|pgp/.test(name) && /^[A-F\d]{40}$/.test(value)) return undefined
  if (password && direct) return /\d/.test(value) || isRandom(value) ? passwordCertainty(value) : undefined
  if (password && quoted && wordiness(value) < WORDY && passwordCertainty(value) === 'likely') return 'likely'
  if (/_id$|clientid$/.test(name))
    return /^\d{16,19}$/.test(value) || (value.length >= 14 && isRandom(value)) ? 'public' : undefined
  if (value.length < 10 || isStandIn(value) || !isRandom(value)) return undefined
  if (isLikelyAnId(assignment, telling)) return telling || direct ? 'possible' : undefined
  if (telling) return value.length >= 16 && (quoted || direct) ? 'likely' : 'possible'
  if (value.length < 14 || !direct) return undefined
  // DATADOG_KEY is a credential. A plain `key`, or a sort key, is any kind of id.
  const vendorKey = /^[a-z\d]+_key$/.test(name) || (capitals && name.endsWith('_key') && /^[^-]{32}/.test(value))
  return vendorKey && !DATA_KEY.test(name) && value.length >= 20 ? 'likely' : 'possible'
}

const DATA_KEY =
  /(?:^|_)(?:sort|row|hash|primary|foreign|partition|routing|object|item|map|node|project|content|query|lock|s3|file|entry)_/

/** Whether the value is an import path or, when unquoted, a variable or a word of prose. */
const isCode = ({ value, quoted }: Assignment): boolean =>
  IMPORT_PATH.test(value) ||
  (!quoted && ((!/\d/.test(value) && value.length < 20) || (MEMBER_CHAIN.test(value) && value.length < 32)))
