import { bySeverity, type Finding, type Severity } from '../records/finding.ts'
import type { FileSummary, Risk } from '../records/review.ts'
import { nameFirst, plural } from '../text.ts'

type Reason = Risk['reasons'][number]

// Matched against the words of a path, so that `author.ts` is not `auth`.
const AREAS: [name: string, points: number, words: string][] = [
  [
    'authentication',
    35,
    'auth authn authz oauth oauth2 oidc saml sso jwt login signin password passwords authenticate authentication authenticator authorize authorization authorisation permission permissions rbac acl csrf mfa security',
  ],
  ['payments', 35, 'payment payments billing invoice invoices stripe paypal refund refunds payout payouts'],
  ['database migrations', 30, 'migration migrations migrate alembic flyway liquibase sql prisma'],
  [
    'cryptography',
    30,
    'crypto cryptography cipher ciphers encrypt encryption decrypt tls ssl x509 hmac bcrypt keystore',
  ],
  ['infrastructure', 15, 'terraform tf dockerfile helm k8s kubernetes ansible deploy deployment'],
]

const SIZES: [lines: number, points: number][] = [
  [2000, 30],
  [800, 22],
  [300, 14],
  [100, 6],
]
const FINDING_POINTS: Record<Severity, number> = { critical: 80, high: 50, medium: 10, low: 0 }
const FINDING_REASON = /^has a \w+ finding /
// Translations and an agent's tasks are named after an area without being part of it.
const ONLY_ABOUT = /(?:^|\/)(?:locales?|i18n|l10n|lang|translations?|\.ccg)\//i
const MANIFEST =
  /(?:^|\/)(?:package\.json|go\.mod|Cargo\.toml|pyproject\.toml|requirements[\w.-]*\.txt|Gemfile|pom\.xml|composer\.json)$/

/** How much care a change, or a whole push, deserves. A path may be listed once for each commit that touches it. */
export function assessRisk(files: FileSummary[], findings: Finding[] = []): Risk {
  // Docs, tests and generated files cannot break production, whatever they are called.
  const live = files.filter(({ category }) => category === 'code' || category === 'config' || category === 'ci')
  return riskOf([
    ...areaReasons(live.filter(({ path }) => !ONLY_ABOUT.test(path))),
    ...touches(
      'CI',
      20,
      live.filter(({ category }) => category === 'ci'),
    ),
    ...touches(
      'dependencies',
      8,
      live.filter(({ path }) => MANIFEST.test(path)),
    ),
    ...sizeReasons(live),
    ...testReasons(files),
    ...findingReasons(findings),
  ])
}

/** The score that these reasons add up to, the weightiest first. */
export function riskOf(reasons: Reason[]): Risk {
  return {
    score: Math.min(
      100,
      reasons.reduce((sum, { points }) => sum + points, 0),
    ),
    reasons: reasons.toSorted((a, b) => b.points - a.points),
  }
}

/** The same risk, counting these findings in place of those that it was assessed with. */
export const withFindings = ({ reasons }: Risk, findings: Finding[]): Risk =>
  riskOf([...reasons.filter(({ text }) => !FINDING_REASON.test(text)), ...findingReasons(findings)])

function areaReasons(files: FileSummary[]): Reason[] {
  const named = files.map((file) => ({
    file,
    words: file.path
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .split(/[^a-z\d]+/),
  }))
  return AREAS.flatMap(([name, points, list]) => {
    const signs = new Set(list.split(' '))
    return touches(
      name,
      points,
      named.filter(({ words }) => words.some((word) => signs.has(word))).map(({ file }) => file),
    )
  })
}

function touches(area: string, points: number, files: FileSummary[]): Reason[] {
  const paths = [...new Set(files.map(({ path }) => path))]
  return paths.length > 0 ? [{ points, text: `touches ${area} (${nameFirst(paths, 1)})` }] : []
}

function sizeReasons(files: FileSummary[]): Reason[] {
  const lines = files.reduce((sum, { added, removed }) => sum + added + removed, 0)
  const points = SIZES.find(([least]) => lines >= least)?.[1]
  const paths = new Set(files.map(({ path }) => path)).size
  return [
    ...(points ? [{ points, text: `changes ${plural(lines, 'line')}` }] : []),
    ...(paths >= 20 ? [{ points: 10, text: `spreads over ${plural(paths, 'file')}` }] : []),
  ]
}

function testReasons(files: FileSummary[]): Reason[] {
  const tests = files.filter(({ category }) => category === 'test')
  const code = files.reduce((sum, { category, added }) => sum + (category === 'code' ? added : 0), 0)
  if (tests.some(({ added }) => added > 0)) return []
  const deleted = tests.filter(({ status }) => status === 'deleted').length
  return [
    ...(code > 0 ? [{ points: code >= 20 ? 15 : 5, text: 'changes code but adds no tests' }] : []),
    ...(deleted > 0 ? [{ points: 10, text: `deletes ${plural(deleted, 'test file')}` }] : []),
  ]
}

function findingReasons(findings: Finding[]): Reason[] {
  const [worst] = findings.toSorted(bySeverity)
  const points = worst && FINDING_POINTS[worst.severity]
  return points ? [{ points, text: `has a ${worst.severity} finding (${worst.file})` }] : []
}
