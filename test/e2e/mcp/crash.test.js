import { rmSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import * as assert from 'uvu/assert'
import { changeIn, withServer } from '../../support/mcp.js'
import { createRepo } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('mcp: crashes')
const PRELOAD = { node: ['--require', fileURLToPath(new URL('../../support/fail-at-write.cjs', import.meta.url))] }
const [NONE, ALL] = ['old old -', 'new new new']

async function stagedChange() {
  const plain = createRepo({ files: { a: 'old', b: 'old' } })
  const plan = plain.path('../plan')
  const repo = plain.with({ FAIL_PLAN: plan })
  const change = await withServer(repo, async (tools) => {
    let id
    for (const [path, old] of Object.entries({ a: 'old', b: 'old', c: '' })) {
      id = changeIn(await tools.call('edit_text', { path, old, new: 'new', change: id }))
    }
    return id
  })
  const state = () => ['a', 'b', 'c'].map((name) => (repo.exists(name) ? repo.read(name) : '-')).join(' ')
  /** Calls a tool that is to fail at a write; gives its answer, if it lives to give one. */
  async function failing({ client }, name, point, how = 'kill') {
    writeFileSync(plan, `${point} ${how}`)
    const answer = await client.callTool({ name, arguments: { change } }).catch(() => undefined)
    rmSync(plan, { force: true })
    return answer
  }
  const assertNoLitter = () => assert.not.match(repo.git('status', '--porcelain'), 'ccg-edit')
  return { repo, change, state, failing, assertNoLitter }
}

for (const [name, undo, start] of [
  ['edit_apply', 'edit_revert', NONE],
  ['edit_revert', 'edit_apply', ALL],
]) {
  test(`${name} killed at any write leaves all or none after the next start`, async () => {
    const { repo, change, state, failing, assertNoLitter } = await stagedChange()
    const afterKill = new Set()
    for (let [point, answer] = [1]; !answer; point++) {
      answer = await withServer(
        repo,
        async (tools) => {
          assert.ok([NONE, ALL].includes(state()), `after a kill at write ${point - 1}: ${state()}`)
          assertNoLitter()
          if (state() !== start) await tools.call(undo, { change })
          assert.is(state(), start)
          return failing(tools, name, point)
        },
        PRELOAD,
      )
      assert.not.ok(answer?.isError)
      afterKill.add(state())
    }
    assert.is(afterKill.size, 4, 'every half-written state was reached')
  })
}

test('a write that fails is undone at once', async () => {
  const { repo, state, failing, assertNoLitter } = await stagedChange()
  await withServer(
    repo,
    async (tools) => {
      let point = 1
      for (; state() !== ALL; point++) {
        assert.is(state(), NONE)
        assertNoLitter()
        await failing(tools, 'edit_apply', point, 'throw')
      }
      assert.ok(point > 10)
    },
    PRELOAD,
  )
})

test('mending never overwrites later work', async () => {
  // Two writes for each journal, three or two for each spare file, then the first file is swapped in.
  const afterFirstSwap = 2 + 3 + 3 + 2 + 2 + 2
  const rows = [
    [{ a: 'mine' }, 'mine new new', /now complete/],
    [{ b: 'mine' }, 'old mine -', /It was undone\./],
    [{ a: 'mine', b: 'mine' }, 'mine mine -', /undone, except in a, where later work/],
  ]
  for (const [laterWork, expected, notice] of rows) {
    const { repo, state, failing, assertNoLitter } = await stagedChange()
    await withServer(repo, (tools) => failing(tools, 'edit_apply', afterFirstSwap), PRELOAD)
    assert.is(state(), 'new old -')
    repo.write(laterWork)
    assert.match(await withServer(repo, (tools) => tools.call('refresh')), notice)
    assert.is(state(), expected)
    assertNoLitter()
  }
})

test.run()
