import { selfCommand } from '../../self-command.ts'
import { type Exchange, parseJson, type Wire } from '../exchange.ts'
import { Failure } from '../failure.ts'
import { geminiRoot } from '../protocols/gemini.ts'
import { fillTemplate } from '../template.ts'
import { type Client, clientFailure, complaintIn } from './client.ts'

const DENY_ALL_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'

// This client has no switch for `@path`: it inlines the file, or else changes the spacing around it. So it never sees one.
const AT_SIGNS = ['＠', '﹫', '⟨at⟩']
const atSignFor = ({ user }: Exchange): string => AT_SIGNS.find((sign) => !user.includes(sign)) ?? '⟪at⟫'

export const gemini: Client = {
  launch(exchange, write) {
    const { model, system, user } = exchange
    const { url, custom, key } = exchange.endpoint
    // A Google login would not use the URL, and the code would go where the user did not expect.
    if (custom && !key)
      throw new Failure('setup', `its base URL needs a key: ${selfCommand()} config set GEMINI_API_KEY`)
    const mark = atSignFor(exchange)
    const settings = {
      general: { enableAutoUpdate: false },
      hooksConfig: { enabled: false },
      privacy: { usageStatisticsEnabled: false },
      ...(key && { security: { auth: { selectedType: 'gemini-api-key' } } }),
    }
    write('.gemini/settings.json', JSON.stringify(settings))
    return {
      args: [
        ...['--model', model, '--output-format', 'json', '--extensions', 'none'],
        ...['--policy', write('../deny.toml', DENY_ALL_TOOLS), '--allowed-mcp-server-names', 'none'],
      ],
      env: {
        GEMINI_SYSTEM_MD: write('../system.md', `${system}\n\n${fillTemplate('at-sign', { mark })}`),
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_API_KEY: key,
        GOOGLE_GEMINI_BASE_URL: custom ? geminiRoot(url) : undefined,
      },
      stdin: user.replaceAll('@', mark),
    }
  },
  read({ stdout, stderr }, exchange) {
    // A failure is reported on stderr, after a stack trace.
    const outcome = parseJson(stdout) ?? parseJson(stderr.slice(stderr.lastIndexOf('\n{') + 1))
    for (const { tokens } of Object.values<Wire>(outcome?.stats?.models ?? {})) {
      exchange.charge({ input: tokens?.prompt, output: (tokens?.candidates ?? 0) + (tokens?.thoughts ?? 0) })
    }
    if (outcome?.error || typeof outcome?.response !== 'string') {
      throw clientFailure(outcome?.error?.message ?? complaintIn(stderr))
    }
    return outcome.response.replaceAll(atSignFor(exchange), '@')
  },
}
