import { parseJson } from '../exchange.ts'
import { anthropicRoot, anthropicTokens } from '../protocols/messages.ts'
import { type Client, clientFailure, complaintIn } from './client.ts'

export const claude: Client = {
  launch: ({ model, system, user, endpoint: { url, custom, key, retries } }, write) => ({
    args: [
      ...[
        '--print',
        '--model',
        model,
        '--output-format',
        'json',
        '--system-prompt-file',
        write('../system.md', system),
      ],
      ...['--tools', '', '--safe-mode', '--setting-sources', '', '--strict-mcp-config'],
      ...['--disable-slash-commands', '--no-session-persistence'],
    ],
    env: {
      // Otherwise an `@path` in a diff uploads that file, wherever it is.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: String(retries),
      // Set when the commit comes from a Claude Code session, which this one is no part of.
      CLAUDECODE: undefined,
      ANTHROPIC_BASE_URL: custom ? anthropicRoot(url) : undefined,
      ANTHROPIC_API_KEY: key,
    },
    stdin: user,
  }),
  read({ stdout, stderr }, { charge }) {
    const outcome = parseJson(stdout)
    charge(anthropicTokens(outcome?.usage))
    if (typeof outcome?.result !== 'string') throw clientFailure(complaintIn(stderr))
    if (outcome.is_error) throw clientFailure(outcome.result)
    return outcome.result
  },
}
