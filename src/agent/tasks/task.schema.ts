import { STRATEGIES } from './strategies.ts'
import { AXES, GATE_STATES, GATES, RISKS, SIZES, STATUSES, VERSION } from './task.ts'

const text = { type: 'string' }
const texts = { type: 'array', items: text }
const time = { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z$' }
const objectId = { type: 'string', pattern: '^[\\da-f]{40,64}$' }

const object = (required: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
})
const each = (names: readonly string[], shape: object): Record<string, object> =>
  Object.fromEntries(names.map((name) => [name, shape]))

const labels = Object.fromEntries(Object.entries(AXES).map(([axis, values]) => [axis, { enum: values }]))
const gate = object({ state: { enum: GATE_STATES }, tree: objectId, summary: text, details: texts })

export const schema = object(
  {
    version: { const: VERSION },
    id: { type: 'string', pattern: '^[^\\x00-\\x20\\x7f-\\x9f]+$' },
    ...each(['title', 'request', 'phase', 'project'], text),
    classification: object({ ...labels, reasons: object(each(Object.keys(AXES), text)) }),
    strategy: { enum: Object.keys(STRATEGIES) },
    status: { enum: STATUSES },
    paths: texts,
    gates: object({}, each(GATES, gate)),
    reached: object({ size: { enum: SIZES }, risk: { enum: RISKS } }),
    history: texts,
    createdAt: time,
    updatedAt: time,
  },
  { head: objectId, approval: object({ hash: text, by: { enum: ['prompt', 'terminal'] }, at: time }), analysis: text },
)
