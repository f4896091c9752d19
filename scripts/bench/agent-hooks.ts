// Times the hooks that an agent waits for at every turn and tool call, against an empty Node start.
//
//   tsx scripts/bench/agent-hooks.ts
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { benchRepo, type Contender, race, report } from './harness.ts'

const ROUNDS = 60
const NODE = 'empty Node'

const repo = benchRepo()
repo.write({ 'a.js': 'export const a = 1\n', '../empty.cjs': '' })
repo.git('add', '.')
repo.git('commit', '-m', 'Add a')
repo.ccg('install', '--local', '--yes', '--agent', 'claude')
repo.env.CLAUDE_PROJECT_DIR = repo.root
const { hooks } = JSON.parse(readFileSync(join(repo.root, '.claude/settings.local.json'), 'utf8'))

// Through a shell, as the agent starts it.
function hook(name: string, event: string, fields: object): Contender {
  const input = JSON.stringify({ session_id: 'bench', cwd: repo.root, hook_event_name: event, ...fields })
  return {
    name,
    run() {
      const { status, stdout, stderr } = repo.attempt('sh', ['-c', hooks[event][0].hooks[0].command], { input })
      if (status !== 0 || stdout.includes('could not run')) throw new Error(`${name}: ${stdout}${stderr}`)
    },
  }
}

const shell = (command: string): object => ({ tool_name: 'Bash', tool_input: { command } })
const edit = {
  tool_name: 'Edit',
  tool_input: { file_path: join(repo.root, 'a.js'), old_string: 'a', new_string: 'git' },
}
const contenders = [
  hook('prompt', 'UserPromptSubmit', { prompt: 'Round the totals once, and keep the API token out of the log.' }),
  hook('prompt with a path', 'UserPromptSubmit', { prompt: 'Fix the token check at src/billing/round-totals.ts:42.' }),
  hook('before npm test', 'PreToolUse', shell('npm test')),
  hook('before git commit', 'PreToolUse', shell('git add -A && git commit -m "Round once" > /dev/null')),
  hook('before a denied call', 'PreToolUse', shell('git commit --no-verify')),
  hook('before an edit', 'PreToolUse', edit),
  hook('after an edit', 'PostToolUse', edit),
  hook('stop, supervisor off', 'Stop', { last_assistant_message: 'Done.' }),
]
const empty = { name: NODE, run: () => repo.attempt(process.execPath, ['../empty.cjs']) }
const targets = contenders.map(({ name }) => ({ ours: name, peer: NODE, atMost: 1.6 }))
report('Agent hooks', await race([empty, ...contenders], ROUNDS), targets)

const say = (prompt: string): unknown => hook(prompt, 'UserPromptSubmit', { prompt }).run()
say('/ccg:go Add CSV export')
repo.write({ '.ccg/tasks/add-csv-export/plan.md': '# Plan\n', '.ccg/notes/money.md': 'Count in cents.\n' })
say('approve')
// Each turn gets somewhere, as most do. One that does not asks git whether the shell changed anything.
const progress = (round: number): unknown => repo.write({ 'a.js': `export const a = ${'1'.repeat(round + 1)}\n` })
const inTask = contenders.map((contender) => ({ ...contender, prepare: progress }))
report('Agent hooks, with a task and notes', await race([empty, ...inTask], ROUNDS), targets)
