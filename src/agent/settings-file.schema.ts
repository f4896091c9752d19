const hook = { type: 'object', properties: { command: { type: 'string' } } }
const groups = { type: 'array', items: { type: 'object', properties: { hooks: { type: 'array', items: hook } } } }

/** The parts of an agent's settings that we read or edit. */
export const schema = {
  type: 'object',
  properties: {
    // Older versions of Gemini CLI kept switches beside the events.
    hooks: { type: 'object', patternProperties: { '^[A-Z]': groups } },
    env: { type: 'object' },
    mcpServers: { type: 'object' },
  },
}
