import { rmdirSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { AGENT_NAMES, AGENTS } from '../../agent/agents.ts'
import { pathFromRoot } from '../../agent/hook/locate.ts'
import { sessionsFolder } from '../../agent/hook/session.ts'
import { uniqueBy } from '../../collections.ts'
import { CcgError } from '../../errors.ts'
import { isTracked } from '../../git/index-entries.ts'
import type { Repo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import type { AgentName } from '../../records/agent.ts'
import { remove } from '../disk.ts'
import { type Change, changeIf, type InstallOptions, type Step } from '../step.ts'
import { editTracked, readBytes, undoTracked } from '../tracked-edits.ts'
import { type AgentFile, filesFor } from './files.ts'

const EXCLUDE = 'agent exclusions'
const EXCLUDE_COMMENT = '# ccg-hooks: install --local --agent'

/** Hooks, commands and the MCP entry for the agents named with `--agent`. */
export const agentsStep: Step = {
  install: (repo, options) => (options.agents ?? []).flatMap((agent) => installAgent(repo, agent, options)),

  uninstall(repo) {
    const files = AGENT_NAMES.flatMap((agent) => [true, false].flatMap((local) => filesFor(agent, { local })))
    const changes = uniqueBy(files, ({ path }) => path).flatMap((file) => takeOut(repo, file))
    undoTracked(repo, EXCLUDE, withoutExclusions)
    remove(sessionsFolder(repo))
    return changes
  },
}

/** The values of `--agent`, which may each be a list. */
export function agentsNamed(values: string[]): AgentName[] {
  const names = new Set(values.flatMap((value) => value.toLowerCase().split(',')).map((name) => name.trim()))
  const unknown = [...names].find((name) => !Object.hasOwn(AGENTS, name))
  if (unknown === undefined) return [...names] as AgentName[]
  const message = `--agent: expected one of ${AGENT_NAMES.join(', ')}, got "${unknown}".`
  throw new CcgError('usage', message, ...didYouMean(unknown, AGENT_NAMES))
}

function installAgent(repo: Repo, agent: AgentName, options: InstallOptions): Change[] {
  const changes = filesFor(agent, options).flatMap((file) => putIn(repo, file, options.local))
  const added = changes.some(({ action }) => action !== 'note')
  return [...changes, ...changeIf(added, 'note', AGENTS[agent].activation)]
}

function putIn(repo: Repo, { path, what, add, strip }: AgentFile, local: boolean): Change[] {
  const leave = (reason: string): Change[] => [{ action: 'note', what: `No ${what} in ${path}: ${reason}.` }]
  const [file, real] = [join(repo.root, path), pathFromRoot(repo, repo.root, path)]
  if (isAbsolute(real)) return leave('it is a link that leads out of the repository')
  const before = readBytes(file)
  const after = add(before)
  if (!local) setExcluded(repo, path, false)
  if (after === undefined) return leave('it would clash with what you wrote there')
  if (after === before) return []
  if (local && isTracked(repo, real)) return leave('it is tracked. Install without --local to edit it')
  if (local && before === undefined) setExcluded(repo, path, true)
  editTracked(repo, path, file, after, strip)
  return [{ action: 'added', what: `${what} to ${path}${local ? '' : '; commit it'}` }]
}

function takeOut(repo: Repo, { path, what, strip }: AgentFile): Change[] {
  try {
    return undoTracked(repo, path, strip).map((shown) => {
      removeEmptyFolders(dirname(resolve(repo.root, shown)))
      return { action: 'removed', what: `${what} from ${shown}` }
    })
  } catch (error) {
    if (!(error instanceof CcgError)) throw error
    return [{ action: 'note', what: `${error.message} Our entries stay there, and do nothing.` }]
  }
}

function removeEmptyFolders(folder: string): void {
  try {
    rmdirSync(folder)
    removeEmptyFolders(dirname(folder))
  } catch {
    // Not empty.
  }
}

function setExcluded(repo: Repo, path: string, excluded: boolean): void {
  const file = join(repo.commonDir, 'info', 'exclude')
  const [before, entry] = [readBytes(file) ?? '', `\n${EXCLUDE_COMMENT}\n/${path}\n`]
  if (before.includes(entry) === excluded) return
  editTracked(repo, EXCLUDE, file, excluded ? before + entry : before.replace(entry, ''), withoutExclusions)
}

const withoutExclusions = (content: string): string =>
  content.replace(new RegExp(`\n${EXCLUDE_COMMENT}\n.*\n`, 'g'), '')
