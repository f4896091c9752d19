import type { ProviderName } from '../config/settings/providers.ts'

export interface Provider {
  /** Who receives the code at the default URL. */
  vendor: string
  protocol: 'chat' | 'messages' | 'gemini' | 'ollama'
  baseUrl: string
  /** Variables that other tools use too, read when the provider's own are unset. */
  sharedKey?: 'OPENAI_API_KEY' | 'ANTHROPIC_API_KEY' | 'DASHSCOPE_API_KEY'
  sharedUrls?: `${'OPENAI' | 'ANTHROPIC' | 'GEMINI' | 'GOOGLE_GEMINI'}_BASE_URL`[]
  /** A command-line client of the same name serves a subscription. */
  hasClient?: true
  /** Needs no key and costs nothing. */
  selfHosted?: true
  /** Takes `max_completion_tokens` in place of `max_tokens`. */
  completionTokens?: true
  /** The `response_format` it honours. */
  json?: 'json_object' | 'json_schema'
  /** Some of its models answer only as a stream. */
  stream?: true
  /** An error that waiting will not mend, whatever its status says. */
  unpaid?: RegExp
  /** What else may lie behind a rejected key. */
  keyHint?: string
}

const openai: Provider = {
  vendor: 'OpenAI',
  protocol: 'chat',
  baseUrl: 'https://api.openai.com/v1',
  sharedUrls: ['OPENAI_BASE_URL'],
  completionTokens: true,
  json: 'json_object',
  unpaid: /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded/,
}

const abroad = (url: string): string => `An international key needs the base URL ${url}`

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai,
  codex: { ...openai, sharedKey: 'OPENAI_API_KEY', hasClient: true },
  claude: {
    vendor: 'Anthropic',
    protocol: 'messages',
    baseUrl: 'https://api.anthropic.com',
    sharedKey: 'ANTHROPIC_API_KEY',
    sharedUrls: ['ANTHROPIC_BASE_URL'],
    hasClient: true,
    unpaid: /spend_limit_reached|credit balance is too low|usage limits/,
  },
  gemini: {
    vendor: 'Google',
    protocol: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com',
    sharedUrls: ['GEMINI_BASE_URL', 'GOOGLE_GEMINI_BASE_URL'],
    hasClient: true,
    unpaid: /PerDay|Daily|limit: 0\b|spending cap/,
  },
  bailian: {
    vendor: 'Alibaba Cloud',
    protocol: 'chat',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    sharedKey: 'DASHSCOPE_API_KEY',
    json: 'json_object',
    stream: true,
    // Its `insufficient_quota` is a per-minute limit.
    unpaid: /Arrearage|FreeTierOnly/,
    keyHint: abroad('https://dashscope-intl.aliyuncs.com/compatible-mode/v1'),
  },
  deepseek: { vendor: 'DeepSeek', protocol: 'chat', baseUrl: 'https://api.deepseek.com', json: 'json_object' },
  kimi: {
    vendor: 'Moonshot AI',
    protocol: 'chat',
    baseUrl: 'https://api.moonshot.cn/v1',
    completionTokens: true,
    json: 'json_object',
    unpaid: /exceeded_current_quota_error/,
    keyHint: abroad('https://api.moonshot.ai/v1'),
  },
  glm: {
    vendor: 'Zhipu AI',
    protocol: 'chat',
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    json: 'json_object',
    unpaid: /"code":"1113"/,
    keyHint: abroad('https://api.z.ai/api/paas/v4'),
  },
  minimax: {
    vendor: 'MiniMax',
    protocol: 'chat',
    baseUrl: 'https://api.minimaxi.com/v1',
    completionTokens: true,
    unpaid: /\((1008|2056)\)/,
    keyHint: abroad('https://api.minimax.io/v1'),
  },
  mimo: {
    vendor: 'Xiaomi',
    protocol: 'chat',
    baseUrl: 'https://api.xiaomimimo.com/v1',
    completionTokens: true,
    json: 'json_object',
    keyHint: "A Token Plan key (tp-) needs that plan's base URL",
  },
  openrouter: {
    vendor: 'OpenRouter and the host it picks',
    protocol: 'chat',
    baseUrl: 'https://openrouter.ai/api/v1',
    completionTokens: true,
    json: 'json_object',
  },
  ollama: {
    vendor: 'Ollama',
    protocol: 'ollama',
    baseUrl: 'http://127.0.0.1:11434/v1',
    selfHosted: true,
    json: 'json_schema',
  },
  local: {
    vendor: 'your own server',
    protocol: 'chat',
    baseUrl: 'http://127.0.0.1:8080/v1',
    selfHosted: true,
    json: 'json_schema',
  },
}
