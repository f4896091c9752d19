// The SDK's own client, talking to `ccg mcp` in a sandbox repository.
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import * as assert from 'uvu/assert'
import { cli } from './sandbox.js'

/** The tools of a new server, or of the one behind `transport`. `tools.client.close()` ends it. */
export async function connect(repo, { node = [], transport } = {}) {
  const server = {
    command: process.execPath,
    args: [...node, cli, 'mcp'],
    cwd: repo.root,
    env: repo.env,
    stderr: 'ignore',
  }
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(transport ?? new StdioClientTransport(server))
  return toolsOf(client)
}

export async function withServer(repo, use, options) {
  const tools = await connect(repo, options)
  try {
    return await use(tools)
  } finally {
    await tools.client.close()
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
