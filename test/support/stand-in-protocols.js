// The wire formats of the stand-in, and what each vendor's documentation says that it rejects.

const textOf = (content) =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : (content ?? '')
const said = (messages, role) =>
  messages
    .filter((message) => message.role === role)
    .map((message) => textOf(message.content ?? message.parts))
    .join('\n')
const readChat = ({ model, messages }) => ({ model, system: said(messages, 'system'), user: said(messages, 'user') })
const chatUsage = ({ input, output }) => ({ prompt_tokens: input, completion_tokens: output })
const usage = ({ input, output }) => ({ input_tokens: input, output_tokens: output, total_tokens: input + output })

const geminiReply = ({ text, finish, tokens }) => ({
  candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason: finish }],
  usageMetadata: { promptTokenCount: tokens.input, candidatesTokenCount: tokens.output },
})

const PROTOCOLS = [
  {
    name: 'chat',
    path: /\/chat\/completions$/,
    finishes: { stop: 'stop', refusal: 'content_filter' },
    read: readChat,
    whole: ({ text, finish, tokens }) => ({
      choices: [{ message: { role: 'assistant', content: text }, finish_reason: finish }],
      usage: chatUsage(tokens),
    }),
    stream: ({ text, finish, tokens }) => [
      { choices: [{ delta: { content: null, reasoning_content: 'Let me see.' } }] },
      ...[text.slice(0, 5), text.slice(5)].map((content) => ({ choices: [{ delta: { content } }] })),
      { choices: [{ delta: {}, finish_reason: finish }] },
      { choices: [], usage: chatUsage(tokens) },
      '[DONE]',
    ],
  },
  {
    name: 'messages',
    path: /(?<!\/v1)\/v1\/messages$/,
    finishes: { stop: 'end_turn', length: 'max_tokens' },
    read: (body) => ({ ...readChat(body), system: textOf(body.system) }),
    whole: ({ text, finish, tokens }) => ({
      content: [
        { type: 'thinking', thinking: 'Let me see.' },
        { type: 'text', text },
      ],
      stop_reason: finish,
      usage: usage(tokens),
    }),
    stream: ({ text, finish, tokens, model }) => [
      { type: 'message_start', message: { id: 'msg_1', role: 'assistant', model, content: [], usage: usage(tokens) } },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: finish }, usage: usage(tokens) },
      { type: 'message_stop' },
    ],
  },
  {
    name: 'gemini',
    path: /(?<!\/v1beta)\/v1beta\/models\/[^/]+:(streamG|g)enerateContent$/,
    finishes: { stop: 'STOP', length: 'MAX_TOKENS', refusal: 'SAFETY' },
    read: (body, path) => ({
      model: /([^/]+):\w+$/.exec(path)[1],
      system: textOf(body.systemInstruction?.parts),
      user: said(body.contents, 'user'),
    }),
    whole: geminiReply,
    stream: (reply) => [geminiReply(reply)],
  },
  {
    name: 'ollama',
    path: /\/api\/chat$/,
    finishes: { stop: 'stop' },
    read: readChat,
    whole: ({ text, finish, tokens }) => ({
      message: { role: 'assistant', content: text },
      done_reason: finish,
      prompt_eval_count: tokens.input,
      eval_count: tokens.output,
    }),
  },
  {
    // Only the Codex client speaks this one.
    name: 'responses',
    path: /\/responses$/,
    finishes: { stop: 'stop', length: 'max_output_tokens', refusal: 'content_filter' },
    read: ({ model, instructions, input }) => ({ model, system: instructions, user: said(input, 'user') }),
    stream: ({ text, finish, tokens }) => [
      { type: 'response.created', response: { id: 'resp_1' } },
      {
        type: 'response.output_item.done',
        item: { type: 'message', role: 'assistant', id: 'msg_1', content: [{ type: 'output_text', text }] },
      },
      finish === 'stop'
        ? { type: 'response.completed', response: { id: 'resp_1', usage: usage(tokens) } }
        : { type: 'response.incomplete', response: { id: 'resp_1', incomplete_details: { reason: finish } } },
    ],
  },
]

export const protocolAt = (path) => PROTOCOLS.find((protocol) => protocol.path.test(path))

const wantsJson = ({ body, text }) => body.response_format && !/json/i.test(JSON.stringify(body.messages ?? text))

const RULES = [
  ['openai', ({ body }) => body.max_tokens, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'."],
  ['openai', ({ body }) => (body.temperature ?? 1) !== 1, "Unsupported value: 'temperature'."],
  ['openai', wantsJson, "'messages' must contain the word 'json'."],
  ['claude', ({ headers }) => !headers['anthropic-version'], 'anthropic-version: header is required'],
  ['claude', ({ body }) => !body.max_tokens, 'max_tokens: Field required'],
  ['claude', ({ body }) => (body.temperature ?? 1) !== 1, '`temperature` is deprecated for this model.'],
  ['kimi', ({ body }) => (body.temperature ?? 1) !== 1, 'invalid temperature: only 1 is allowed for this model'],
  ['deepseek', ({ body }) => body.response_format?.json_schema, 'This response_format type is unavailable now'],
  ['bailian', ({ body }) => !body.stream, 'This model only support stream mode.'],
  ['bailian', wantsJson, "'messages' must contain the word 'json' in some form."],
]

/** The error that the real service would give this request, if any. */
export function rejectionOf(request, key) {
  const { provider, headers, body } = request
  const header = { claude: 'x-api-key', gemini: 'x-goog-api-key' }[provider] ?? 'authorization'
  const given = headers[header]?.replace(/^Bearer /, '')
  const needsKey = !['ollama', 'local', 'v1', 'v1beta', 'api'].includes(provider)
  if (needsKey && given !== key) return { status: 401, message: `Incorrect API key provided: ${given}` }
  const broken = body && RULES.find(([vendor, breaks]) => vendor === provider && breaks(request))
  return broken ? { status: 400, message: broken[2] } : undefined
}
