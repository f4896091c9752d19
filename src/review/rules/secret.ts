import type { Severity } from '../../records/finding.ts'
import { NAMED_SECRET } from '../../secrets/assignments.ts'
import { findPrivateKeys, PRIVATE_KEY } from '../../secrets/private-keys.ts'
import { findSecrets } from '../../secrets/scan.ts'
import type { Certainty, Secret } from '../../secrets/secret.ts'
import { categorise, isSample } from '../categories.ts'
import { locate } from './locate.ts'
import type { Fault, Hit, Rule, Subject, Versions } from './rule.ts'

const SEVERITY: Record<Certainty, [inProduct: Severity, inSample: Severity]> = {
  certain: ['critical', 'critical'],
  likely: ['high', 'medium'],
  possible: ['medium', 'low'],
  public: ['low', 'low'],
}

const BLOCKED =
  'Anyone who can read the history could use it. Load it from the environment and rotate it, or mark the line `ccg:allow`.'
const DOUBTED = 'This may be a real credential. If so, load it from the environment; if not, mark the line `ccg:allow`.'
const PUBLIC = 'This is public by design. Check that its secret counterpart is not here too.'
const PROSE = /\.(?:mdx?|markdown|rst|adoc|map)$|(?:^|\/)(?:docs?\/|openapi|swagger)/i

// When a key is replaced, its BEGIN line stays and only lines like these are added.
const KEY_BODY = /^[ \t]{0,40}[A-Za-z\d+/]{64,76}\r?\n[ \t]{0,40}[A-Za-z\d+/]{20}/m
const MAYBE_KEY: Hit = { at: 0, severity: 'low', title: '', detail: '', value: '' }

export const secret: Rule = {
  name: 'secret',
  markers:
    /(?:gitleaks|betterleaks):allow|(?:trufflehog|kingfisher):ignore|pragma: ?allowlist[ -]secret|secretlint-disable-line/,
  *scan(text, { path, status }) {
    if (status !== 'added' && KEY_BODY.test(text)) yield MAYBE_KEY
    for (const found of findSecrets(text)) {
      if (!isPackageDigest(found, text, path)) yield hitFor(found, text, path)
    }
  },
  conclude: ({ suspects }) => suspects.filter(isSecret),
  whole: {
    needed: ({ file, suspects }) => suspects.length > 0 && file.oldBlobs.length > 0,
    conclude: newSecrets,
  },
}

/** The secrets in a commit's or a tag's message, which is judged as prose. */
export function secretsInMessage(text: string): Iterable<Fault> {
  const hits = findSecrets(text).map((found) => hitFor(found, text, 'message.md'))
  return locate(secret, hits, text, 1)
}

// A lock file puts a digest after each package's name, which may be FirebaseAuth.
const isPackageDigest = ({ kind, start, end }: Secret, text: string, path: string): boolean =>
  kind === NAMED_SECRET && /^[ "'][a-f\d]+$/.test(text.slice(start - 1, end)) && categorise(path) === 'lock'

const isSecret = ({ value }: Fault): boolean => value !== ''

function newSecrets({ file, suspects }: Subject, { now, before }: Versions): Fault[] {
  const keys = suspects.every(isSecret) ? [] : [...findPrivateKeys(now)].map((key) => hitFor(key, now, file.path))
  // Line by line, since a key may have been re-indented.
  const wasThere = ({ value }: Fault): boolean =>
    before.some((old) => value.split(' ').every((part) => old.includes(part)))
  return [...suspects, ...locate(secret, keys, now, 1)].filter((fault) => isSecret(fault) && !wasThere(fault))
}

function hitFor({ kind, certainty, start, end }: Secret, text: string, path: string): Hit {
  const isKey = kind === PRIVATE_KEY
  const sample = isSample(path)
  // Tests of TLS and signing need keys of their own; no test needs a vendor's live token.
  const severity = isKey && sample ? 'medium' : SEVERITY[certainty][Number(sample || PROSE.test(path)) as 0 | 1]
  return {
    // A key is reported, and allowed, on its BEGIN line.
    at: isKey ? start - distanceToHeader(text.slice(Math.max(0, start - 300), start)) : start,
    severity,
    title: certainty === 'possible' ? `${kind} (unsure)` : kind,
    detail: severity === 'critical' || severity === 'high' ? BLOCKED : certainty === 'public' ? PUBLIC : DOUBTED,
    value: text.slice(start, end).replace(/\s+/g, ' '),
  }
}

const distanceToHeader = (before: string): number =>
  before.includes('BEGIN') ? before.length - before.lastIndexOf('BEGIN') : 0
