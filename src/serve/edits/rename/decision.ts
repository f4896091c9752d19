import type { CodeMap } from '../../../codemap/code-map.ts'
import type { FileFacts } from '../../../codemap/facts.ts'
import type { Node } from '../../../syntax/parser.ts'
import type { Source } from '../source.ts'
import type { Group } from './group.ts'
import type { Meanings } from './meanings.ts'

/** In `{ name }` the word is both a key and a value, and only one of them may be the symbol. */
export type Renamed = { renames: 'whole' | 'key' | 'value' }

export interface Left {
  reason: string
  /** It may well be the symbol. */
  unsure?: boolean
  /** It is known to be another one, so not even `also` renames it. */
  other?: boolean
  /** It was not read as an identifier. */
  prose?: boolean
}

export type Decision = Renamed | Left

export interface Setting {
  map: CodeMap
  facts: FileFacts
  source: Source
  group: Group
  meanings: Meanings
}

export const WHOLE: Renamed = { renames: 'whole' }

export const isShorthand = ({ type, parent }: Node): boolean =>
  type.startsWith('shorthand_') || parent?.type === 'shorthand_field_initializer'
