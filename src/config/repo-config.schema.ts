import { jobsSchema } from './jobs-shape.ts'
import { SETTINGS } from './table.ts'

const teamSettings = [...SETTINGS].filter(([, setting]) => setting.team)

/** The shape of .ccg/config.json. Editors get each value's schema; we parse values as from any other source. */
export const configSchema = (forEditors: boolean): Record<string, unknown> => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'ccg-hooks repository configuration',
  type: 'object',
  additionalProperties: false,
  properties: {
    $schema: { type: 'string' },
    policy: {
      description: 'Settings that the whole team shares.',
      type: 'object',
      additionalProperties: false,
      properties: Object.fromEntries(
        teamSettings.map(([name, setting]) => [
          name,
          forEditors
            ? { description: setting.about, default: setting.default, ...setting.type.schema }
            : { type: ['string', 'number', 'boolean', 'array'], items: { type: 'string' } },
        ]),
      ),
    },
    jobs: jobsSchema,
  },
})

export const schema = configSchema(false)
