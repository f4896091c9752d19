export const schema = {
  type: 'array',
  items: {
    type: 'object',
    required: ['kind', 'path', 'after'],
    properties: {
      kind: { type: 'string' },
      path: { type: 'string' },
      before: { type: 'string' },
      after: { type: 'string' },
    },
  },
}
