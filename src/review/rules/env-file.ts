import { parse } from 'dotenv'
import { isRandom, isStandIn } from '../../secrets/values.ts'
import { withinTime } from '../../text.ts'

const PASSWORD_NAME = /(?:password|passwd|passphrase|(?:^|_)(?:pass|pwd?))\d*$/i
const TELLING_NAME = /secret|token|password|credential|key(?:_|\d*$)|(?:^|_)(?:pass|auth|salt|dsn|creds)(?:_|$)/i
const SETTING_NAME =
  /public|publishable|_(?:version|tag|image|sha|commit|digest|mode|type|method|driver|provider|enabled|header|name|prefix|algorithm|host|domain|file|path|dir)$/i
const URL_PASSWORD = /:\/\/[^\s:/@]{0,128}:([^\s/@]{1,256})@/
// Switches, small numbers and bare addresses, as in TOKEN_TTL=3600 or AUTH_URL=https://id.example.com.
const PLAIN_VALUE = /^(?:true|false|on|off|yes|no|\d{1,5}[smhd]?|\w+:\/\/[\w.:-]+(?:\/[a-z/]*)?)$/i

/** Whether an environment file sets a credential, however weak. In such a file, even `postgres` is a real password. */
export const setsCredential = (text: string): boolean =>
  withinTime(text, () => Object.entries(parse(text)).some(isCredential))

function isCredential([name, value]: [string, string]): boolean {
  const inUrl = URL_PASSWORD.exec(value)?.[1]
  if (inUrl) return !isStandIn(inUrl)
  if (/^(?:null|none|)$/i.test(value) || SETTING_NAME.test(name) || isStandIn(value)) return false
  if (PASSWORD_NAME.test(name) || (value.length >= 20 && isRandom(value))) return true
  return TELLING_NAME.test(name) && !PLAIN_VALUE.test(value)
}
