// Every reader of outside text that we wrote: a valid sample, and a call that may throw only a CcgError.
import { calledCommand } from '../../src/agent/commands.ts'
import { scriptBypass } from '../../src/agent/guard/script.ts'
import { parseStore } from '../../src/agent/profiles/store.ts'
import { parseAgentSettings } from '../../src/agent/settings-file.ts'
import { classify } from '../../src/agent/tasks/classify/classify.ts'
import { subtasksOf } from '../../src/agent/tasks/plan.ts'
import { deltaOf } from '../../src/codemap/deps/delta.ts'
import { formatOf } from '../../src/codemap/deps/formats.ts'
import { factsOf } from '../../src/codemap/extract/facts-of.ts'
import { newFindings } from '../../src/codemap/sast/scan-file.ts'
import { parseMapFile } from '../../src/codemap/services/map-file.ts'
import { parseRepoConfig } from '../../src/config/repo-config.ts'
import { parseUserConfig } from '../../src/config/user-config.ts'
import { DiffParser } from '../../src/git/diff/parser.ts'
import { parseUnmerged } from '../../src/git/unmerged.ts'
import { parseCommand } from '../../src/jobs/command.ts'
import { Collector } from '../../src/jobs/import/collector.ts'
import { convertLefthook } from '../../src/jobs/import/lefthook.ts'
import { convertLintStaged } from '../../src/jobs/import/lint-staged.ts'
import { resolveText } from '../../src/merge/engine/resolve.ts'
import { parseMarkers } from '../../src/merge/markers.ts'
import { parseJson } from '../../src/providers/exchange.ts'
import { readReply } from '../../src/providers/reply.ts'
import { messageStyle } from '../../src/push/messages.ts'
import { parseSummary } from '../../src/push/notes/read.ts'
import { parseUpdates } from '../../src/push/updates.ts'
import { editOf } from '../../src/review/collateral/edits.ts'
import { namesAtRisk } from '../../src/review/collateral/lexical/outline.ts'
import { mayBeBroken } from '../../src/review/collateral/syntax/screen.ts'
import { validate as fitsFindings } from '../../src/review/models/findings.validate.js'
import { mendFindings, mendRulings } from '../../src/review/models/mend.ts'
import { validate as fitsRulings } from '../../src/review/models/rulings.validate.js'
import { bidi } from '../../src/review/rules/bidi.ts'
import { conflictMarker } from '../../src/review/rules/conflict-marker.ts'
import { setsCredential } from '../../src/review/rules/env-file.ts'
import { debuggerStatement, focusedTest } from '../../src/review/rules/leftovers.ts'
import { loosenings } from '../../src/review/rules/policy/loosenings.ts'
import { checkSyntax } from '../../src/review/rules/syntax/check.ts'
import { redact } from '../../src/secrets/redact.ts'
import { wrap } from '../../src/terminal/layout.ts'
import { safeLines } from '../../src/terminal/safe.ts'
import { CODE, LOCK_FILES, SAMPLES } from './samples.js'

const NOWHERE = { root: '/nowhere', gitDir: '/nowhere/.git', commonDir: '/nowhere/.git', env: { HOME: '/nowhere' } }
const NO_PROJECT = { stack: [], sides: [], named: [], mentioning: [] }

// `readLocks` lists a file as not checked whatever its reader throws, but goes on with what it returns.
async function readLock(text, file) {
  const { ecosystem, load } = formatOf(file)
  const after = await load()
    .then((read) => read(text, { read: (paths) => paths.map(() => undefined), list: () => [] }))
    .catch(() => [])
  if (after.every(({ name, version }) => typeof name === 'string' && typeof version === 'string'))
    deltaOf({ locks: [{ file, ecosystem, before: [], after }], unread: [] })
}

function readDiff(text) {
  const parser = new DiffParser(() => {})
  return [parser.feed(Buffer.from(text)), parser.end()]
}

const importing = (convert) => (text) => {
  const config = parseJson(text)
  if (config?.constructor === Object) convert(new Collector(), 'file', config, [])
}

function screenCode(text, path) {
  const edit = editOf({ path, status: 'modified' }, CODE[path], text)
  return [mayBeBroken(edit), namesAtRisk(edit)]
}

function mergeCode(ours, path) {
  const sides = { base: CODE[path], ours: `${ours}\n`, theirs: `${CODE[path]}added()\n` }
  return resolveText({ path, ...sides, lineMerge: [{ kind: 'open', ...sides }] })
}

const checkData = (path) => (now) => checkSyntax({ file: { path }, skip() {} }, { now, before: [] })
const LINE_RULES = [bidi, conflictMarker, debuggerStatement, focusedTest]

const READERS = {
  'git diff': readDiff,
  'git unmerged entries': (text) => parseUnmerged(text.split('\0')),
  'pre-push input': parseUpdates,
  'commit subject': (text) => messageStyle(text, ['fix']),
  'review note': parseSummary,
  'conflict markers': (text) => parseMarkers(text, 7),
  'repository config': (text) => parseRepoConfig(text, 'config.json'),
  'policy change': (text) => loosenings('.ccg/config.json', [SAMPLES['policy change']], text),
  'user config': (text) => parseUserConfig(text, 'config'),
  'map file': (text) => parseMapFile(text, '.ccg/map.json'),
  'agent settings': (text) => parseAgentSettings(text),
  profiles: (text) => parseStore(text, 'profiles.json'),
  'job command': parseCommand,
  lefthook: importing(convertLefthook),
  'lint-staged': importing(convertLintStaged),
  "a model's findings": (text) => readReply(text, fitsFindings, mendFindings),
  "a model's rulings": (text) => readReply(text, fitsRulings, mendRulings),
  "an agent's shell command": (text) => scriptBypass(NOWHERE, text, NOWHERE.root),
  "an agent's prompt": (text) => [calledCommand(text), classify(text, NO_PROJECT)],
  "an agent's plan": subtasksOf,
  secrets: redact,
  'line rules': (text) => LINE_RULES.map((rule) => [...rule.scan(text, { path: 'a.js' })]),
  JSON: checkData('a.json'),
  YAML: checkData('a.yml'),
  TOML: checkData('a.toml'),
  'terminal text': (text) => wrap(safeLines(text)),
}

const forEachFile = (samples, label, read, traits) =>
  Object.entries(samples).map(([path, sample]) => ({
    name: `${label} ${path}`,
    sample,
    read: (text) => read(text, path),
    ...traits,
  }))

/** The product stops a `timed` one after some seconds. A `heavy` one loads a grammar. */
export const PARSERS = [
  ...Object.entries(READERS).map(([name, read]) => ({ name, sample: SAMPLES[name], read })),
  { name: 'environment file', sample: SAMPLES['environment file'], read: setsCredential, timed: true },
  ...forEachFile(LOCK_FILES, 'lock file', readLock, { timed: true }),
  ...forEachFile(CODE, 'screen of', screenCode, { timed: true }),
  ...forEachFile(CODE, 'map of', (text, path) => factsOf(path, text), { timed: true, heavy: true }),
  ...forEachFile(CODE, 'sast of', (after, path) => newFindings({ path, after }), { timed: true, heavy: true }),
  ...forEachFile(CODE, 'merge of', mergeCode, { timed: true, heavy: true }),
]
