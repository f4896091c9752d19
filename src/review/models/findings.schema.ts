import { SEVERITIES } from '../../records/finding.ts'

const text = { type: 'string' }

/** A reviewer's reply. The order of the keys makes a model point at the code and explain before it rates. */
export const schema = {
  type: 'object',
  required: ['findings'],
  properties: {
    findings: {
      type: 'array',
      items: {
        type: 'object',
        required: ['file', 'line', 'quote', 'title', 'detail', 'severity'],
        properties: {
          file: text,
          line: { type: 'integer' },
          quote: text,
          title: text,
          detail: text,
          severity: { enum: SEVERITIES },
        },
      },
    },
    message: { type: ['string', 'null'] },
    risk: { type: ['number', 'null'] },
  },
}
