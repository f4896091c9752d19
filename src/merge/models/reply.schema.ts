export const schema = {
  type: 'object',
  required: ['resolutions'],
  properties: {
    resolutions: {
      type: 'array',
      items: {
        type: 'object',
        required: ['id', 'text'],
        properties: { id: { type: 'integer' }, text: { type: ['string', 'null'] }, reason: { type: 'string' } },
      },
    },
  },
}
