import { type CallToolResult, McpServer } from '@modelcontextprotocol/server'
import manifest from '../../../package.json' with { type: 'json' }
import { CcgError, messageOf } from '../../errors.ts'
import { withOwnScratch } from '../../files.ts'
import { readTemplate } from '../../package-root.ts'
import { scrub } from '../../providers/scrub.ts'
import { safe } from '../../terminal/safe.ts'
import { mendInterrupted } from '../edits/apply.ts'
import { forgetOldChanges } from '../edits/store.ts'
import { LONGEST_LINE, PAGE_CHARACTERS } from './page.ts'
import type { Context, Tool } from './tool.ts'
import { TOOLS } from './tools.ts'

const LONGEST_ANSWER = 2 * PAGE_CHARACTERS

/** Mends any edit that a crash cut short, and gives the function that makes a server for each connection. */
export function serverFactory(context: Context): () => McpServer {
  const { repo, settings } = context.workspace
  const instructions = readTemplate('mcp/instructions.md')
  const notices = mendInterrupted(repo)
  forgetOldChanges(repo)

  const answer = async ({ run }: Tool, args: Record<string, unknown>): Promise<CallToolResult> => {
    const result = (lines: string[], isError: boolean): CallToolResult => {
      const text = bounded(scrub(settings, [...notices.splice(0), ...lines].join('\n')))
      return { content: [{ type: 'text', text }], ...(isError && { isError }) }
    }
    try {
      notices.push(...mendInterrupted(repo))
      return result(await withOwnScratch(() => run(args, context)), false)
    } catch (error) {
      return result([messageOf(error), ...(error instanceof CcgError ? error.hints : [])], true)
    }
  }

  return () => {
    const server = new McpServer({ name: 'ccg', version: manifest.version }, { instructions })
    for (const tool of TOOLS) {
      const annotations = {
        readOnlyHint: !tool.effect,
        destructiveHint: tool.effect === 'writes',
        openWorldHint: tool.effect === 'sends',
      }
      const config = { description: tool.about, inputSchema: tool.input, annotations }
      server.registerTool(tool.name, config, (args) => answer(tool, args))
    }
    return server
  }
}

// Text is cut after it is masked, so that no half of a secret is left. Tabs stay: code is copied from here.
function bounded(text: string): string {
  const cut = (whole: string, most: number): string =>
    whole.length > most ? `${whole.slice(0, most)}… [${whole.length - most} characters cut]` : whole
  const lines = text.split('\n').map((line) => cut(line, LONGEST_LINE).split('\t').map(safe).join('\t'))
  return cut(lines.join('\n'), LONGEST_ANSWER)
}
