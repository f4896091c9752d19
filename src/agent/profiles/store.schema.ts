const settings = {
  type: 'object',
  properties: { env: { type: 'object', additionalProperties: { type: ['string', 'number', 'boolean'] } } },
}

export const schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    settings,
    args: { type: 'array', items: { type: 'string' } },
    profiles: { type: 'object', propertyNames: { pattern: '^[^-\\s]\\S*$' }, additionalProperties: settings },
  },
}
