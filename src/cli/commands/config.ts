import { existsSync } from 'node:fs'
import { text as readAll } from 'node:stream/consumers'
import { loadSettings, type Settings } from '../../config/load.ts'
import { userConfigPath } from '../../config/locations.ts'
import { parseValue } from '../../config/parse-value.ts'
import { initPersonalConfig, initRepoConfig } from '../../config/repo-files.ts'
import { isSettingName, SETTINGS, type SettingName } from '../../config/table.ts'
import { editRepoConfig, setUserSetting } from '../../config/write.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { writeAtomic } from '../../files.ts'
import { findRepo, openRepo } from '../../git/repo.ts'
import { guardsCommits } from '../../install/hooks-path.ts'
import { armJobHooks } from '../../install/job-hooks.ts'
import { didYouMean } from '../../nearest.ts'
import { allChoices } from '../../providers/choice.ts'
import { recipientOf } from '../../providers/endpoint.ts'
import { followNotes } from '../../push/notes/follow.ts'
import { askHidden } from '../../terminal/ask.ts'
import { openEditor } from '../../terminal/editor.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { settingsView, shownValue, valueText } from '../views/settings.ts'

const ACTIONS = new Map(Object.entries({ list, get, set, unset, init, edit }))

export async function run(invocation: Invocation): Promise<ExitCode> {
  const [name = 'list'] = invocation.args
  const action = ACTIONS.get(name)
  if (!action) throw new CcgError('usage', `Unknown action "${name}": expected ${[...ACTIONS.keys()].join(', ')}.`)
  await action(invocation)
  return EXIT.pass
}

async function list({ flag }: Invocation): Promise<void> {
  const settings = await loadSettings(findRepo())
  if (flag('json')) printJson([...SETTINGS.keys()].map((name) => describe(settings, name)))
  else print(...settingsView(settings, flag('all')))
}

async function get({ args, flag }: Invocation): Promise<void> {
  const name = settingNamed(args[1])
  const settings = await loadSettings(findRepo())
  if (flag('json')) printJson(describe(settings, name))
  else print(safe(valueText(shownValue(settings, name))))
}

async function set(invocation: Invocation): Promise<void> {
  const [, word = '', typed] = invocation.args
  const [, key = word, inline] = /^(\w+)=(.*)$/s.exec(word) ?? []
  const name = storable(invocation, key)
  const value = typed ?? inline ?? (process.stdin.isTTY ? await askHidden(name) : await readAll(process.stdin))
  if (!value?.trim()) throw new CcgError('usage', `No value for ${name}.`, `To remove it: ccg config unset ${name}`)
  const parsed = parseValue(name, value, 'the command')
  const file = store(invocation, name, value)
  const settings = await settle(invocation, name, file, `Set ${name} in ${file}.`)
  if (String(settings.get(name)) === String(parsed)) return
  const source = settings.source(name)
  const pending = invocation.flag('repo') && source !== 'environment' && source !== 'personal'
  warn(pending ? 'A looser policy takes effect once it is committed.' : `The ${source} value of ${name} outranks it.`)
}

async function unset(invocation: Invocation): Promise<void> {
  const name = storable(invocation, invocation.args[1])
  const file = store(invocation, name, undefined)
  await settle(invocation, name, file, `${name} is not set in ${file}.`)
}

function init(invocation: Invocation): void {
  const file = (invocation.flag('local') ? initPersonalConfig : initRepoConfig)(openRepo())
  if (invocation.flag('json')) printJson({ file })
  else print(`${safe(file)} is ready.`)
}

async function edit(invocation: Invocation): Promise<void> {
  const path = repoFile(invocation) ?? userConfigPath(process.env)
  if (!existsSync(path)) writeAtomic(path, '# KEY=value, one a line. See: ccg config list\n', 0o600)
  const repo = findRepo()
  await openEditor(repo ?? { root: process.cwd(), env: process.env }, path)
  await loadSettings(repo)
}

/** Brings the hooks in line with a changed setting. Storing a key is consent, so this says who will receive code. */
async function settle({ flag }: Invocation, name: SettingName, file: string, done: string): Promise<Settings> {
  if (!flag('json')) print(safe(done))
  const repo = findRepo()
  const settings = await loadSettings(repo)
  if (repo && guardsCommits(repo)) {
    armJobHooks({ repo, settings })
    followNotes({ repo, settings })
  }
  const consents = /_(API_KEY|BASE_URL|PROVIDERS?)$/.test(name)
  const recipients = consents ? recipientLines(settings) : undefined
  if (flag('json')) printJson({ ...describe(settings, name), file, recipients })
  else if (recipients) print(...recipients.map(safe))
  return settings
}

function recipientLines(settings: Settings): string[] {
  const lines = allChoices(settings).map(
    ({ provider }) => `${provider}: code goes to ${recipientOf(settings, provider)}.`,
  )
  return lines.length > 0 ? lines : ['No provider is chosen, so no code leaves this machine.']
}

const describe = (settings: Settings, name: SettingName): object => ({
  name,
  value: shownValue(settings, name),
  source: settings.source(name),
})

/** Writes to the file that the flags choose, and returns its path. */
function store(invocation: Invocation, name: SettingName, value: string | undefined): string {
  const path = repoFile(invocation)
  if (path) editRepoConfig(path, ['policy', name], parseValue(name, value, 'the command'))
  else setUserSetting(process.env, name, value)
  return path ?? userConfigPath(process.env)
}

function repoFile({ flag }: Invocation): string | undefined {
  if (flag('repo') && flag('local')) throw new CcgError('usage', 'Choose one of --repo and --local.')
  if (flag('repo')) return initRepoConfig(openRepo())
  return flag('local') ? initPersonalConfig(openRepo()) : undefined
}

function storable({ flag }: Invocation, typed: string | undefined): SettingName {
  const name = settingNamed(typed)
  if (SETTINGS.get(name)?.team || !(flag('repo') || flag('local'))) return name
  const hint = 'Leave out --repo and --local to set it for yourself.'
  throw new CcgError('usage', `${name} is a personal setting; a repository's files cannot set it.`, hint)
}

function settingNamed(typed: string | undefined): SettingName {
  if (!typed) throw new CcgError('usage', 'The name of a setting is missing.', 'See: ccg config list')
  const upper = typed.toUpperCase()
  const name = [upper, `CCG_${upper}`].find(isSettingName)
  if (name) return name
  throw new CcgError(
    'usage',
    `Unknown setting ${typed}.`,
    ...didYouMean(upper, [...SETTINGS.keys()]),
    'See: ccg config list',
  )
}
