import { parse } from 'dotenv'
import { isRandom, isStandIn } from '../../secrets/values.ts'

const TELLING_NAME = /secret|token|pass|pwd?(?:_|$)|key|cred|auth(?!or)|salt|dsn|private|webhook/i
const URL_PASSWORD = /:\/\/[^\s:/@]{0,128}:([^\s/@]{1,256})@/
// Switches, small numbers, paths and bare addresses, as in TOKEN_TTL=3600 or AUTH_URL=https://id.example.com.
const PLAIN_SETTING =
  /^(?:true|false|on|off|yes|no|null|none|\d{0,5}[smhd]?|\.{0,2}\/[\w./-]*|\w+:\/\/[\w.:-]+[a-z/]*)$/i

/** Whether an environment file sets a credential, however weak. In such a file, even `postgres` is a real password. */
export const setsCredential = (text: string): boolean =>
  Object.entries(parse(text)).some(([name, value]) => {
    const password = URL_PASSWORD.exec(value)?.[1]
    if (password) return !isStandIn(password)
    if (/public|publishable/i.test(name) || isStandIn(value)) return false
    return value.length >= 20 && isRandom(value) ? true : TELLING_NAME.test(name) && !PLAIN_SETTING.test(value)
  })
