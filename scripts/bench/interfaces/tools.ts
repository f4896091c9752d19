// Each MCP tool, once, in one server.
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { CLI } from '../../support/scratch-repo.ts'
import { demandAll, type Stage } from './stage.ts'

const WITHOUT_ARGUMENTS =
  'notes changes test_triggers pr_summary services insights lints test_targets security deps vulnerabilities review review_history prompts refresh'

export async function timeTools({ repo, file, edit, ask }: Stage): Promise<void> {
  const added = edit()
  const env = { ...repo.env, CCG_AUDIT_BY_AGENTS: 'on' } as Record<string, string>
  const transport = new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: repo.root, env })
  const client = new Client({ name: 'bench', version: '1' })
  await client.connect(transport)
  const timed = new Set<string>()
  async function call(name: string, args: Record<string, unknown> = {}, note = ''): Promise<string> {
    timed.add(name)
    const { content, isError } = await ask(`mcp ${name}${note}`, transport.pid as number, () =>
      client.callTool({ name, arguments: args }, { timeout: 600_000 }),
    )
    const { text } = content[0] as { text: string }
    if (isError) throw new Error(`${name}: ${text}`)
    return text
  }
  const handleIn = (text: string): string | undefined => /\bh[\da-f]{14}\b/.exec(text)?.[0]

  await call('index', {}, ', first answer')
  const handle = handleIn(await call('find', { query: added }))
  const first = handleIn(await call('file', { path: file }))
  await call('references', { symbol: first })
  await call('dependencies', { path: file })
  for (const name of WITHOUT_ARGUMENTS.split(' ')) await call(name)
  await call('hot', { view: 'cycles' })

  const code = file.endsWith('.py') ? 'pass' : '// Nothing.'
  await call('edit_replace', { handle, code })
  await call('edit_insert', { handle, position: 'after', code })
  await call('edit_delete', { handle })
  await call('edit_text', { path: file, old: added, new: `${added}b` })
  const change = /^Staged (\w+)/.exec(await call('edit_rename', { handle: first, name: 'benchRenamed' }))?.[1]
  for (const name of ['edit_show', 'edit_apply', 'edit_revert']) await call(name, { change })

  const offered = (await client.listTools()).tools.map(({ name }) => name)
  await client.close()
  demandAll('tools', offered, timed)
}
