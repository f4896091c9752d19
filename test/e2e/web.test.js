// The web view in Chromium. The tests share one page and one repository, whose history was made through the hooks.
import { pathToFileURL } from 'node:url'
import * as assert from 'uvu/assert'
import { spool } from '../../src/ledger/spool.ts'
import { diverged, SAFE } from '../support/conflicts.js'
import { CART, found, offByOne, panel, ruling } from '../support/reviewing.js'
import { cli, succeeded } from '../support/sandbox.js'
import { standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'
import { launchBrowser, startServer } from '../support/web.js'

const test = createSuite('web view')
const MARKUP = '<img src=x onerror=alert(1)>'
const MARKED_FILE = `shop/${MARKUP}.js`
const FILES = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'shop/cart.js': CART.replace('<=', '<'),
  'shop/order.js':
    "import { total } from './cart.js'\nexport function pay(items) {\n  if (!items) throw new Error('empty')\n  return total(items)\n}\n",
  [MARKED_FILE]: 'export function untested(a) {\n  return a ? 1 : 2\n}\n',
  'test/order.test.js':
    "import { test } from 'node:test'\nimport { pay } from '../shop/order.js'\ntest('pays', () => pay([]))\n",
}
let repo, server, browser, page
const problems = []

test.before(async () => {
  const launching = launchBrowser()
  const fault = offByOne({ file: 'shop/cart.js', title: `Overrun ${MARKUP}` })
  const mild = { ...fault, severity: 'low', detail: 'Only a matter of style.' }
  const models = await standIn(panel({ openai: found(fault), deepseek: found(mild), synthesis: ruling(true) }))
  repo = diverged({ 'limit.js': SAFE }, { shared: FILES })
  repo.git('merge', '--no-edit', 'topic')
  repo.addRemote()
  repo.git('push', 'origin', 'main')
  repo.stage({ 'shop/cart.js': CART, [MARKED_FILE]: `${FILES[MARKED_FILE]}// ${MARKUP}\n` })
  // The server lacks these settings, as one started in another terminal may.
  const reviewing = repo.with({ ...models.env('openai', 'deepseek'), CCG_MODE: 'quality' })
  await reviewing.start(process.execPath, [cli, 'review', '--staged'])
  await models.close()
  server = await startServer(repo)
  browser = await launching
  page = await browser.newPage({ viewport: { width: 1400, height: 800 } })
  page.setDefaultTimeout(20_000)
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (message) => problems.push(message.text()))
  page.on(
    'request',
    (request) => /^(?:http:\/\/127\.0\.0\.1:|file:)/.test(request.url()) || problems.push(request.url()),
  )
  await page.goto(server.url)
})

test.after.each(async () => {
  assert.equal(problems.splice(0), [])
  assert.is(await page.locator('main img').count(), 0, 'markup became an element')
})

test.after(() => Promise.all([browser.close(), server.stop()]))

const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor()
const click = (selector, hasText) => page.locator(selector, { hasText }).first().click()
const open = (path) => page.goto(server.origin + path)
const press = async (...keys) => {
  for (const key of keys) await page.keyboard.press(key)
}

test('Changes shows a finding under its line, the reviewers side by side, the callers and the tests', async () => {
  await see('.line.added + .finding', `Overrun ${MARKUP}`)
  await see('.toolbar', 'a commit will check again')
  assert.not.match(page.url(), 'token')
  const [left, right] = await Promise.all([0, 1].map((at) => page.locator('.position').nth(at).boundingBox()))
  assert.ok(left.y === right.y && left.x < right.x)
  await see('.position', 'Only a matter of style.')
  await see('.nested .row', 'shop/order.js:4')
  await see('.command', 'order.test.js')
  await press('n')
  await see('.finding:focus')
  await press('k', 'Enter')
  await see('.line.added', `// ${MARKUP}`)
  await page.reload()
  await see('.sticky', MARKED_FILE)
})

test('History shows charts, reviews by path, a resolution between its sides and a scorecard', async () => {
  await press('2')
  await see('.chart rect.high')
  await see('.chart rect.spend')
  await click('.entry', 'resolution')
  await see('figure', /Theirs.*limit = 2/)
  await press('u')
  await click('.entry', 'into main')
  await see('figure', /Result.*limit = 2/)
  await press('u')
  await click('.entry', 'main to origin')
  await see('.cards h2', 'Checks')
  await see('.cards .row', "Merge branch 'topic'")
  await page.goBack()
  await page.getByLabel('Path').fill('nowhere')
  await see('.empty', 'No review has touched that path.')
  await page.getByLabel('Path').fill('shop/')
  await click('.entry', 'shop/cart.js')
  await see('.line.added + .finding', 'Overrun')
})

test('Insights leads from a test gap to its code', async () => {
  await press('3')
  await click('section:has-text("missing tests") .row', MARKED_FILE)
  await see('.box[aria-current=true]', 'untested')
  await see('.crumbs', MARKUP)
})

test('Architecture drills through five levels by keyboard, with the change marked, and back up', async () => {
  await press('4')
  for (const [level, label] of [
    ['context', 'repo'],
    ['containers', 'shop/'],
    ['components', 'cart.js'],
    ['code', 'total'],
  ]) {
    await see('.levels [aria-current=true]', level)
    await see('.box.changed', label)
    await page.locator('.box', { hasText: label }).press('Enter')
  }
  await see('.box.is-loop.changed', 'i <= items.length')
  assert.is(await page.locator('.box.changed').count(), 2)
  await press('ArrowDown', 'ArrowDown', 'ArrowDown')
  await see('.box.is-loop:focus')
  await see('.line.marked', 'sum += items[i].price')
  await click('.levels a', 'code')
  await see('.box.outside', 'order.js')
  await click('button', 'Hide outside links')
  await page.locator('.box.outside').waitFor({ state: 'detached' })
})

test('search opens a function, whose boxes stay where they are dragged; the theme is remembered too', async () => {
  await press('/')
  await page.getByRole('textbox').fill('PAY')
  await press('Enter')
  await see('.box.is-throw')
  const box = page.locator('.box.is-return')
  const before = await box.getAttribute('style')
  await box.dragTo(page.locator('.canvas'), { targetPosition: { x: 150, y: 60 } })
  const after = await box.getAttribute('style')
  await press('t')
  await page.reload()
  assert.is.not(after, before)
  assert.is(await box.getAttribute('style'), after)
  assert.is(await page.evaluate(() => getComputedStyle(document.body).colorScheme), 'dark')
  await click('button', 'Reset positions')
  await see(`.box[style="${before}"]`)
})

test('the timeline follows an agent live, one definition at a time', async () => {
  const did = (id, type, path, lines) => {
    const record = {
      id,
      ts: new Date().toISOString(),
      agent: 'claude',
      session: 's',
      type,
      tool: 't',
      files: [{ path, lines }],
    }
    spool({ commonDir: repo.path('.git') }, { kind: 'agent', record })
  }
  did('a1', 'read', 'shop/order.js', [[3, 3]])
  await page.getByLabel('Speed').selectOption('10')
  await click('button', 'Play')
  await see('.box[aria-current=true]', 'pay')
  did('a2', 'edit', 'shop/cart.js', [[3, 3]])
  await see('output', /edit.*total/)
  await see('.box[aria-current=true]', 'total')
  await press('r', ',')
  await see('output', /read.*pay/)
})

test('an open page follows edits and staging', async () => {
  await open('/changes?scope=worktree&file=later.js')
  await see('.sticky')
  repo.write({ 'later.js': 'export const later = 1\n' })
  await see('.line.added', 'export const later = 1')
  await click('.tabs a', 'Staged')
  await see('h1', 'staged change')
  repo.git('reset', '-q')
  await see('.empty', 'Nothing is staged.')
})

test('insights --html writes one styled page without a script', async () => {
  succeeded(repo.ccg('insights', '--html', '../insights.html'))
  await page.goto(pathToFileURL(repo.path('../insights.html')).href)
  await see('.row', MARKED_FILE)
  assert.is(await page.locator('script, link, [href]').count(), 0)
  assert.is(await page.evaluate(() => getComputedStyle(document.querySelector('.cards')).display), 'grid')
  assert.is(repo.ccg('insights', '--html', 'missing/page.html').status, 3)
})

test.run()
