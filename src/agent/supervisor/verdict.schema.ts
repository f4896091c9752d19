/** The judge's reply. The feedback comes first, so that a model gives its reasons before it decides. */
export const schema = {
  type: 'object',
  required: ['feedback', 'verdict'],
  properties: {
    feedback: { type: 'string', pattern: '\\S' },
    verdict: { enum: ['done', 'question', 'unfinished'] },
  },
}
