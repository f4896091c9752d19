const optional = (type: string): object => ({ type: [type, 'null'] })

const ends = {
  type: 'array',
  items: {
    type: 'object',
    required: ['key'],
    properties: {
      key: { type: 'string' },
      transport: optional('string'),
      function: optional('string'),
      file: optional('string'),
      line: optional('integer'),
    },
  },
}

/** What is read of another repository's surface. */
export const schema = {
  type: 'object',
  required: ['schema'],
  properties: { schema: { const: 'ccc-surface/1' }, provides: ends, consumes: ends },
}
