// The SDK's own client, talking to `ccg mcp` in a sandbox repository.
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import * as assert from 'uvu/assert'
import { cli } from './sandbox.js'

/** Runs `use` with the tools of a new server, and stops the server. */
export function withServer(repo, use, { node = [], args = [] } = {}) {
  const command = { command: process.execPath, args: [...node, cli, 'mcp', ...args] }
  return withClient(new StdioClientTransport({ ...command, cwd: repo.root, env: repo.env, stderr: 'ignore' }), use)
}

export async function withClient(transport, use) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(transport)
  try {
    return await use(toolsOf(client))
  } finally {
    await client.close()
  }
}

export const changeIn = (answer) => /\bc[\da-f]{8}\b/.exec(answer)[0]

function toolsOf(client) {
  const answer = async (name, args, failing) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args })
    assert.is(isError, failing, `${name}: ${content[0].text}`)
    return content[0].text
  }
  const tools = {
    client,
    call: (name, args = {}) => answer(name, args, false),
    /** Asserts that the call is refused for this reason. */
    refuses: async (name, args, reason) => assert.match(await answer(name, args, true), reason),
    handle: async (query, path) => /\bh[\da-f]{14}\b/.exec(await tools.call('find', { query, path }))[0],
    /** Stages an edit and applies it; returns what the staging said. */
    async edit(name, args) {
      const staged = await tools.call(name, args)
      await tools.call('edit_apply', { change: changeIn(staged) })
      return staged
    },
  }
  return tools
}
