const list = { type: 'array' }

export const schema = {
  type: 'object',
  required: ['diff_hash', 'policy_hash', 'review'],
  properties: {
    review: {
      type: 'object',
      required: ['id', 'verdict', 'risk', 'reviewers', 'skipped', 'findings', 'dismissed', 'files'],
      properties: { reviewers: list, skipped: list, findings: list, dismissed: list, files: list },
    },
  },
}
