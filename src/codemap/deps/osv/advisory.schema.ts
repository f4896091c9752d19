const text = { type: 'string' }
const listOf = (items: object): object => ({ type: ['array', 'null'], items })
const shape = (properties: object): object => ({ type: 'object', properties })
const severity = listOf(shape({ score: text }))

/** The fields of an OSV record that are read. */
export const schema = {
  required: ['id'],
  ...shape({
    id: text,
    summary: text,
    details: text,
    aliases: listOf(text),
    severity,
    affected: listOf(
      shape({
        package: shape({ name: text, ecosystem: text }),
        severity,
        ranges: listOf(shape({ type: text, events: listOf(shape({ fixed: text })) })),
      }),
    ),
  }),
}
