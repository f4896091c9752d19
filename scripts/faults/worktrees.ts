// Many linked work trees commit at once into a clone with no ledger yet. Every commit must pass in one line, with a row.
// Usage: tsx scripts/faults/worktrees.ts [WORKTREES=16] [COMMITS=50]
import { join } from 'node:path'
import { execa } from 'execa'
import { listFolder } from '../../src/files.ts'
import type { Review } from '../../src/records/review.ts'
import { scratchRepo } from '../support/scratch-repo.ts'
import { exported } from './checks.ts'
import { guard } from './scenario.ts'

const [worktrees = 16, commits = 50] = process.argv.slice(2).map(Number)
const LOOP = 'for n in $(seq "$2"); do echo "$1 $n" >a.txt; git commit -qam Work; done'

const repo = scratchRepo()
guard(repo, { 'a.txt': '' })
const names = Array.from({ length: worktrees }, (_, index) => `tree-${index}`)
for (const name of names) repo.git('worktree', 'add', '-q', `../${name}`)

const options = { env: repo.env, extendEnv: false, all: true, lines: true, reject: false } as const
const runs = await Promise.all(
  names.map((name) =>
    execa('sh', ['-c', LOOP, 'sh', name, String(commits)], { ...options, cwd: join(repo.root, '..', name) }),
  ),
)
const complaints = runs.flatMap(({ all }) => all).filter((line) => !line.startsWith('ccg ✔'))
const spool = join(repo.root, '.git/ccg/spool')
const waited = listFolder(spool).length

const trees = repo.git('log', '--format=%T', '--branches', '^start').match(/.+/g) ?? []
const rows = exported<Review>(repo, 'review').map(({ tree }) => tree)
const lost = trees.filter((tree) => !rows.includes(tree))
repo.git('fsck', '--strict')

for (const line of complaints) console.log(line)
console.log(
  `${trees.length} commits, ${rows.length} rows, ${lost.length} lost, ${complaints.length} errors or warnings`,
)
console.log(`${waited} rows were still in the spool after the last commit`)
const expected = worktrees * commits
process.exitCode =
  trees.length === expected && rows.length === expected && lost.length + complaints.length === 0 ? 0 : 1
