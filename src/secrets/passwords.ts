import type { Certainty } from './secret.ts'
import { isPatterned, isRandom, isStandIn } from './values.ts'

const STOCK_PASSWORD =
  /^(?:(?:my|the|some|db|test|user|admin|root|top|super|new|old|wrong|bad)?[_-]?(?:pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|(?:api[_-]?)?key)|test(?:ing)?|foo|bar|baz|foobar|guest|admin|root|user|postgres|mysql|x-oauth-basic|x+)\d{0,4}!?$/i

/** How sure it is that a value in a password's place is a real one; undefined for a stand-in. */
export function passwordCertainty(value: string): Certainty | undefined {
  if (isStandIn(value) || isStock(value) || isPatterned(value)) return undefined
  // Such as the `YourStrong!Passw0rd` of a manual, which only meets a rule on complexity.
  if (/p[a@4][s$5]{2}w[o0]rd/i.test(value) && !/[a-z\d]{20}/i.test(value)) return 'possible'
  const classes = [/[a-z]/, /[A-Z]/, /\d/, /[^\w.-]/].filter((pattern) => pattern.test(value)).length
  return value.length >= 12 && (classes === 4 || (classes > 1 && isRandom(value))) ? 'likely' : 'possible'
}

/** The same for a value that must be generated to count, such as one in a header. */
export const tokenCertainty = (value: string): Certainty | undefined =>
  isRandom(value) && !isStandIn(value) && !isStock(value) ? 'likely' : undefined

/** Whether it is a password that manuals use, or a variable's name, as it stands or in base64 after a user's name. */
function isStock(value: string): boolean {
  const decoded = Buffer.from(value.slice(0, 100), 'base64').toString().trim()
  return (
    STOCK_PASSWORD.test(value) ||
    /^[A-Z]+(?:_[A-Z]+){1,9}$/.test(value) ||
    STOCK_PASSWORD.test(decoded.replace(/^\w+:/, ''))
  )
}
