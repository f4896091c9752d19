const strings = { type: 'array', items: { type: 'string', minLength: 1 } }
const text = { type: 'string', minLength: 1 }
const callees = { type: 'object', additionalProperties: strings }

/** The shape of .ccg/map.json. */
export const schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    $schema: text,
    name: text,
    services: { type: 'object', additionalProperties: { ...strings, type: ['array', 'string'], minLength: 1 } },
    relatives: callees,
    deps: callees,
    externals: {
      type: 'object',
      additionalProperties: {
        type: 'object',
        additionalProperties: false,
        properties: { repo: text, lang: text, path: text, surface: text, auth: text },
      },
    },
  },
}
