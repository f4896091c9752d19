const name = { type: 'string', maxLength: 200 }

/** One line of a note. Keys that a later version adds are let through and ignored. */
export const schema = {
  type: 'object',
  required: ['by', 'state', 'models'],
  properties: {
    by: name,
    state: { enum: ['reviewed', 'forced', 'skipped'] },
    verdict: { enum: ['merge', 'discuss', 'fix-required'] },
    models: { type: 'array', maxItems: 16, items: name },
  },
}
