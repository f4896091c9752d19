import { SEVERITIES } from '../../records/finding.ts'

/** The synthesiser's reply. The reason comes before the ruling, so that the ruling can follow from it. */
export const schema = {
  type: 'object',
  required: ['rulings'],
  properties: {
    rulings: {
      type: 'array',
      items: {
        type: 'object',
        required: ['claim', 'reason', 'real'],
        properties: {
          claim: { type: 'integer' },
          reason: { type: 'string' },
          real: { type: 'boolean' },
          severity: { enum: [...SEVERITIES, null] },
        },
      },
    },
  },
}
