/** What each rule reports. */
export const KINDS = {
  'sql-injection': {
    cwe: 89,
    title: 'SQL built from a variable',
    advice: 'Pass values as query parameters, and check names against a fixed list.',
  },
  'shell-injection': {
    cwe: 78,
    title: 'Shell command built from a variable',
    advice: 'Start the program with a list of arguments and no shell, or quote each value.',
  },
  eval: {
    cwe: 95,
    title: 'A variable is run as code',
    advice: 'Parse the data, or look the action up in a table.',
  },
  deserialisation: {
    cwe: 502,
    title: 'Unsafe deserialisation',
    advice: 'This format can run code while it loads. Use JSON or a safe loader for data that others can write.',
  },
  'raw-html': {
    cwe: 79,
    title: 'A variable is written as raw HTML',
    advice: 'Write it as text, or escape or sanitise it first.',
  },
  'tls-disabled': {
    cwe: 295,
    title: 'TLS certificate check is turned off',
    advice: 'Anyone on the network can pose as the server. Trust its certificate authority instead.',
  },
  'path-traversal': {
    cwe: 22,
    title: 'File path taken from outside input',
    advice: 'Keep only the base name, or resolve the path and check that it stays in its folder.',
  },
  'weak-hash': {
    cwe: 328,
    title: 'Weak hash',
    advice: 'MD5 and SHA-1 are broken. Use SHA-256, or for passwords Argon2, scrypt or bcrypt.',
  },
  'weak-cipher': {
    cwe: 327,
    title: 'Weak cipher or mode',
    advice: 'Use AES-GCM or ChaCha20-Poly1305.',
  },
  'weak-random': {
    cwe: 338,
    title: 'Secret made with a predictable generator',
    advice: "Use the platform's cryptographic generator.",
  },
  'unbounded-string': {
    cwe: 120,
    title: 'String copied with no bound',
    advice: 'Use a call that takes the size of the buffer, such as snprintf or fgets.',
  },
} as const satisfies Record<string, { cwe: number; title: string; advice: string }>

export type Kind = keyof typeof KINDS

const PREFIX = 'sast:'

export const sourceOf = (kind: Kind): string => PREFIX + kind

/** The rule behind a finding's `source`, if it is one of these. */
export const ruleOf = (source: string): (typeof KINDS)[Kind] | undefined =>
  source.startsWith(PREFIX) ? KINDS[source.slice(PREFIX.length) as Kind] : undefined
