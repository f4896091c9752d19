import { parseJson } from '../exchange.ts'
import { type Client, clientFailure, complaintIn } from './client.ts'

const FEATURES_OFF = ['shell_tool', 'view_image', 'multi_agent', 'apps', 'plugins', 'hooks']

export const codex: Client = {
  launch({ model, system, user, endpoint: { url, custom, key, retries } }) {
    const config = [
      'approval_policy="never"',
      'analytics.enabled=false',
      'project_doc_max_bytes=0',
      'web_search="disabled"',
      ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    ]
    // Codex ignores OPENAI_BASE_URL: without this the code would go to OpenAI instead of the user's gateway.
    if (custom) {
      const base = JSON.stringify(url.pathname === '/' ? `${url.origin}/v1` : url.href)
      // A ChatGPT login is never offered to another host.
      const auth = key ? 'env_key="CODEX_API_KEY",' : ''
      const tries = `request_max_retries=${retries},stream_max_retries=0`
      config.push('model_provider="ccg"', `model_providers.ccg={name="ccg",base_url=${base},${auth}${tries}}`)
    }
    return {
      args: [
        ...['exec', '--json', '--model', model, '--sandbox', 'read-only', '--color', 'never'],
        ...['--skip-git-repo-check', '--ephemeral', '--ignore-rules', '--ignore-user-config'],
        ...config.flatMap((entry) => ['-c', entry]),
        '-',
      ],
      env: { CODEX_API_KEY: key },
      stdin: `${system}\n\n${user}`,
    }
  },
  read({ stdout, stderr }, { charge }) {
    const events = stdout.split('\n').map(parseJson)
    // A truncated answer is reported as a message too; only the turn's end tells.
    const end = events.findLast((event) => event?.type === 'turn.completed' || event?.type === 'turn.failed')
    charge({ input: end?.usage?.input_tokens, output: end?.usage?.output_tokens })
    if (end?.type !== 'turn.completed') throw clientFailure(end?.error?.message ?? complaintIn(stderr))
    return events.findLast((event) => event?.item?.type === 'agent_message')?.item.text ?? ''
  },
}
