import * as assert from 'uvu/assert'
import { categorise } from '../../src/review/categories.ts'
import { assessRisk } from '../../src/review/risk.ts'
import { createSuite } from '../support/suite.js'

const test = createSuite('categories and risk')
const changed = (added, ...paths) =>
  paths.map((path) => ({ path, status: 'modified', category: categorise(path), added, removed: 0 }))

test('paths fall into categories', () => {
  const expected = {
    code: ['src/contest.ts', 'latest/a.go', 'Audit.java', 'lib/docs.py'],
    test: ['a.test.ts', 'pkg/a_test.go', 'tests/a.py', 'src/__tests__/a.js', 'UserTest.java', 'test_a.py'],
    docs: ['README.md', 'docs/auth.html', 'LICENSE'],
    config: ['package.json', 'requirements-dev.txt', '.gitignore', 'Dockerfile'],
    ci: ['.github/workflows/test.yml', 'Jenkinsfile'],
    lock: ['pnpm-lock.yaml', 'web/yarn.lock', 'go.sum'],
    generated: ['vendor/a.go', 'app.min.js'],
    asset: ['docs/logo.PNG'],
  }
  for (const [category, paths] of Object.entries(expected)) {
    for (const path of paths) assert.is(categorise(path), category, path)
  }
})

test('docs and tests about auth, and a file about authors, are low risk', () => {
  assert.equal(assessRisk(changed(900, 'docs/auth.md', 'test/auth/login.test.js')), { score: 0, reasons: [] })
  assert.is(assessRisk(changed(30, 'locales/de/auth.json', '.ccg/tasks/add-payments/task.json')).score, 0)
  assert.ok(assessRisk(changed(30, 'src/author.ts')).score < 30)
})

test('each reason is named, and they add up to the score', () => {
  const { score, reasons } = assessRisk(changed(60, 'src/userAuth.ts', '.github/workflows/ci.yml'))
  assert.equal(
    reasons.map(({ text }) => text),
    [
      'touches authentication (src/userAuth.ts)',
      'touches CI (.github/workflows/ci.yml)',
      'changes code but adds no tests',
      'changes 120 lines',
    ],
  )
  assert.is(
    score,
    reasons.reduce((sum, { points }) => sum + points, 0),
  )
})

test('tests lower the score, a finding raises it, and it stops at 100', () => {
  const code = changed(50, 'src/billing.py')
  assert.ok(assessRisk([...code, ...changed(5, 'tests/test_billing.py')]).score < assessRisk(code).score)
  assert.ok(assessRisk([], [{ severity: 'critical', file: 'a', line: 1 }]).score >= 80)
  assert.is(assessRisk(changed(999, 'auth/a.go', 'payments/b.go', 'db/migrations/1.sql', 'crypto.go')).score, 100)
})

test.run()
