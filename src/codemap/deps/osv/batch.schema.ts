const reference = {
  type: 'object',
  required: ['id'],
  properties: { id: { type: 'string', pattern: '^\\w[\\w.:-]*$' }, modified: { type: 'string' } },
}

/** The reply of OSV's `/v1/querybatch`. */
export const schema = {
  type: 'object',
  required: ['results'],
  properties: {
    results: {
      type: 'array',
      items: {
        type: 'object',
        properties: { vulns: { type: 'array', items: reference }, next_page_token: { type: 'string' } },
      },
    },
  },
}
