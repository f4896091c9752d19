import { parseJson } from '../exchange.ts'
import { anthropicRoot, anthropicTokens } from '../protocols/messages.ts'
import { type Client, clientFailure, complaintIn } from './client.ts'

/** The variables for a Claude Code that we start to ask one question. */
export const UNATTENDED = {
  // Otherwise an `@path` in a diff uploads that file, wherever it is.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  // Set when the commit comes from a Claude Code session, which this one is no part of.
  CLAUDECODE: undefined,
  // Otherwise the shim of `ccg patch` would send the code to a profile's vendor.
  CCG_PLAIN_CLAUDE: '1',
}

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
      ...UNATTENDED,
      CLAUDE_CODE_MAX_RETRIES: String(retries),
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
