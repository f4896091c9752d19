import { each, type Profile, type Rule } from '../profile.ts'
import { first, unquoted } from '../select.ts'

export const proto: Profile = {
  family: 'proto',
  declarations: {
    message: { kind: 'class', name: ':message_name/0' },
    enum: { kind: 'enum', name: ':enum_name/0' },
    service: { kind: 'interface', name: ':service_name/0' },
    rpc: { kind: 'function', name: ':rpc_name/0' },
    enum_field: { kind: 'constant', name: ':identifier' },
    ...each<Rule>('field map_field oneof_field', { kind: 'field', name: ':identifier', type: ':type' }),
  },
  functions: { rpc: { parameters: '1' } },
  parameters: { message_or_enum_type: { name: 'name' } },
  expressions: {},
  hooks: {
    package: (node, reader) => reader.enterNamespace(first(node, '0')?.text ?? ''),
    import(node, reader) {
      const path = node.child('path')
      if (path) reader.import(path, { source: unquoted(path) })
    },
    message_or_enum_type(node, reader) {
      const name = first(node, '-1')
      if (!name) return
      const route = node.parts.map(({ text }) => text).join('.')
      reader.facts.uses.push({
        name: name.text,
        kind: 'type',
        ...reader.positionOf(name.start),
        within: reader.scope.within?.index,
        route,
      })
    },
  },
  blocks: [],
  branches: [],
  arms: [],
  loops: [],
  isPublic: () => true,
}
