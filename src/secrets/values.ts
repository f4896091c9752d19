// Telling a real value from a name, a reference or a stand-in.

// For each letter from a to z, the letters that commonly follow it in English words and identifiers.
const FOLLOWERS =
  'bcdgilmnprstuvy aeiloruy acehiklortu adeiorsu acdefglmnpqrstvwxy aefiloru aehilnoru aeiot abcdefglmnoprstvz eos ei adeilostuy abeimopu acdefginostuv bcdfgiklmnoprstuvw aehiloprstu u acdegikmnorstuvy acehiopstuwy acehiorstuy abceilmnprst aei aehior pt ps e'.split(
    ' ',
  )

const PLACEHOLDER =
  /example|sample|placeholder|dummy|redacted|change[_-]?(?:me|it|this)|your[_-]|[_-]here|not[_-]?a?[_-]?real|x{6}|\*{3}|\.{3}|…/i
const REFERENCE =
  /^\$\$|^\$[A-Za-z_]+\d*$|^[<[{].*[>\]}]$|\$\{|\$\([\w.-]+(?:\)|$)|[{<]%|\{\{|#\{|%\(\w+\)|\{[\w.]*\}|^%[A-Za-z_]+%?$|^(?:ENC[[(]|encrypted:|vault:|op:|arn:)/
const PASSWORD_HASH = /^\$(?:[1256][abxy]?|apr1|argon2\w*|scrypt|pbkdf2[\w-]*)\$|^pbkdf2/

// The keys of Azure's storage and Cosmos DB emulators, which are the same everywhere.
const EMULATOR_KEY = /^(?:Eby8vdM02x|C2y6yDjf5)/

export const WORDY = 0.62

/** Whether the value says that the real one goes here. */
export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value) || EMULATOR_KEY.test(value)

/** Whether the value is a placeholder, says that the real one comes from elsewhere, or is only a hash of it. */
export const isStandIn = (value: string): boolean =>
  isPlaceholder(value) || REFERENCE.test(value) || PASSWORD_HASH.test(value)

/** The share of its pairs of characters that are common in words: about 0.9 for a name, 0.2 for a generated secret. */
export function wordiness(value: string): number {
  let pairs = 0
  let common = 0
  for (const piece of value.slice(0, 256).split(/[^a-z\d]+/i)) {
    for (let at = 1; at < piece.length; at++) {
      const pair = piece.slice(at - 1, at + 1)
      const lower = pair.toLowerCase()
      const camelHump = pair[0] === lower[0] && pair[1] !== lower[1]
      if (!camelHump && FOLLOWERS[lower.charCodeAt(0) - 97]?.includes(lower.charAt(1))) common++
      pairs += camelHump ? 0.5 : 1
    }
  }
  return pairs > 0 ? common / pairs : 1
}

/** Whether someone typed the value by repeating or counting: `aaaa…`, `1234567890abcdef`. */
export function isPatterned(value: string): boolean {
  const sample = value.slice(0, 256).toLowerCase()
  let steps = 0
  for (let at = 2; at < sample.length; at++) {
    const step = sample.charCodeAt(at) - sample.charCodeAt(at - 1)
    if ((step === 0 || step === 1) && step === sample.charCodeAt(at - 1) - sample.charCodeAt(at - 2)) steps++
  }
  return steps > sample.length * 0.3 || new Set(sample).size < Math.min(7, sample.length / 2)
}

/** Whether the value looks generated: it has a long stretch of letters and digits, with no words and no pattern. */
export const isRandom = (value: string): boolean =>
  /[a-z]/i.test(value) &&
  (/[a-z\d]{8}/i.test(value) || (value.length >= 20 && /[a-z][A-Z]|[!@#^&*].{0,9}[a-z]\d/.test(value))) &&
  wordiness(value) < WORDY &&
  !isPatterned(value)
