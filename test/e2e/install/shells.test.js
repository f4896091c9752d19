import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import * as assert from 'uvu/assert'
import { CLEAN, diverged, SAFE } from '../../support/conflicts.js'
import { assertBlocked } from '../../support/guard.js'
import { withOnly, writeScripts } from '../../support/install.js'
import { FAULTY } from '../../support/samples.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('other shells')
const TOOLS = ['cat', 'grep', 'mv', 'rm', 'mkdir', 'date']

// Every other test runs on the machine's own sh, which is dash on Debian.
for (const [shell, applets] of Object.entries({ bash: [], busybox: TOOLS })) {
  test(`commit, merge and push are guarded with ${shell} as sh`, () => {
    const repo = diverged({ 'a.js': SAFE, 'b.txt': CLEAN })
    writeScripts(repo, { '.git/hooks/pre-commit': 'echo mine' })
    repo.addRemote()
    const box = withOnly(repo, 'git', shell, 'printenv', ...TOOLS.filter((name) => !applets.includes(name)))
    for (const name of ['sh', ...applets]) symlinkSync(shell, join(box.env.PATH, name))

    const merged = box.tryGit('merge', '--no-edit', 'topic')
    assert.is(merged.status, 0, merged.output)
    assert.match(merged.stderr, 'resolved a.js')
    assert.not.match(merged.stderr, 'not found')

    box.stage({ 'leak.js': FAULTY })
    // Git would start this file with /bin/sh.
    assertBlocked(box.run('sh', [repo.path('.git/ccg-hooks/_/pre-commit')]), /^mine\n.*Commit blocked/s)
    box.git('commit', '--no-verify', '-m', 'Leak')
    assertBlocked(box.tryGit('push', 'origin', 'main'), /leak\.js/)
  })
}

test.run()
