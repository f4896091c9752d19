const texts = { type: 'array', items: { type: 'string' } }

/** One analyst's reply. */
export const schema = {
  type: 'object',
  required: ['assessment', 'recommendation'],
  properties: {
    assessment: { type: 'string', pattern: '\\S' },
    options: texts,
    recommendation: { type: 'string', pattern: '\\S' },
    risks: texts,
    questions: texts,
  },
}
