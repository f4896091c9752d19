// A coding agent without its program: the events that the real one sent, fired through the entries that install wrote.
import { readFileSync } from 'node:fs'
import { AGENTS } from '../../src/agent/agents.ts'
import { createRepo, succeeded } from './sandbox.js'

/** A repository with the guard and one agent's hooks, all committed. */
export function repoWithAgent(name, files = { 'README.md': '# Test\n' }) {
  const repo = createRepo({ files })
  succeeded(repo.ccg('install', '--yes', '--agent', name))
  repo.git('add', '--all')
  repo.with({ HUSKY: '0' }).commit('Add the guard')
  return repo
}

/** One session of Claude Code 2.1, Codex 0.177 or Gemini CLI 0.72, as sent to its hooks, moved to this repository. */
export const recordedEvents = (repo, name) =>
  readFileSync(new URL(`../fixtures/agent-events/${name}.jsonl`, import.meta.url), 'utf8')
    .replaceAll('/repo', repo.root)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** Each call resolves to `{ status, stderr, json, block, context, notice }`. */
export function agentIn(repo, name, session) {
  const { events, settings } = AGENTS[name]
  const recorded = recordedEvents(repo, name)

  async function fire(event) {
    const { hooks } = JSON.parse(repo.read(settings.find(repo.exists)))
    const group = hooks[event.hook_event_name].find(({ matcher }) => !matcher || event.tool_name.match(matcher))
    if (!group) return { status: 0, json: {} }
    const input = `${repo.env.TMPDIR}/event.json`
    repo.write({ [input]: JSON.stringify({ ...event, session_id: session ?? event.session_id }) })
    const shell = repo.with({ CLAUDE_PROJECT_DIR: repo.root })
    const { status, stdout, stderr } = await shell.start('sh', ['-c', `${group.hooks[0].command} < "$0"`, input])
    const json = JSON.parse(stdout || '{}')
    const { permissionDecisionReason, additionalContext } = json.hookSpecificOutput ?? {}
    const block = json.reason ?? permissionDecisionReason
    return { status, stderr, json, block, context: additionalContext, notice: json.systemMessage }
  }

  const like = (event, fields, wanted = () => true) =>
    fire({ ...recorded.find((each) => each.hook_event_name === events[event] && wanted(each)), ...fields })
  const creates = ({ tool_input }) => JSON.stringify(tool_input).includes('NOTES.md')
  const writing = (path, content) => ({
    tool_input:
      name === 'codex'
        ? { command: `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\n` }
        : { file_path: repo.path(path), content },
  })
  return {
    fire,
    start: (source = 'startup') => like('session-start', { source }),
    prompt: (prompt) => like('prompt', { prompt }),
    stop: (text = 'Done.', fields) => like('stop', { last_assistant_message: text, prompt_response: text, ...fields }),
    /** Only asks: the command is not run. */
    shell: (command) =>
      like('before-tool', { tool_input: { command } }, ({ tool_name }) => /Bash|shell/.test(tool_name)),
    /** Asks, then writes unless that is denied. */
    async write(path, content) {
      const answer = await like('before-tool', writing(path, content), creates)
      if (answer.block) return answer
      repo.write({ [path]: content })
      await like('after-tool', writing(path, content), creates)
      return answer
    },
  }
}
