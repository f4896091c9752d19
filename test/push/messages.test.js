import * as assert from 'uvu/assert'
import { messageStyle } from '../../src/push/messages.ts'
import { createSuite } from '../support/suite.js'

const test = createSuite('commit message styles')

const STYLES = {
  conventional: ['feat: add', 'fix(api)!: drop v1', 'Fix: typo', 'feat: wipe the cache', 'fix: count WIP limits'],
  wip: ['WIP', 'wip: half', '[WIP] half', 'feat: half (wip)', 'feat(ui): WIP', 'fixup! feat: add', 'tmp'],
  git: ["Merge branch 'main'", 'Revert "feat: add"'],
  plain: ['Add totals', 'feat:add', 'feat: ', 'net/http: fix', 'parser: fix', 'Wipe the cache', 'temp files leak', ''],
}

for (const [style, subjects] of Object.entries(STYLES)) {
  test(`${style} subjects`, () => {
    for (const subject of subjects) assert.is(messageStyle(subject, ['feat', 'fix']), style, subject)
  })
}

test.run()
