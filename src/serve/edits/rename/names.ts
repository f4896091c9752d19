import type { Family, FileFacts } from '../../../codemap/facts.ts'
import { CcgError } from '../../../errors.ts'
import { parserFor } from '../../../syntax/parser.ts'
import type { Group } from './group.ts'

// These grammars also count words such as `get`, `type` and `match` as keywords, which are good names.
const RESERVED: Partial<Record<Family, string>> = {
  javascript: `arguments await break case catch class const continue debugger default delete do else enum eval export
    extends false finally for function if implements import in instanceof interface let new null package private
    protected public return static super switch this throw true try typeof undefined var void while with yield`,
  python: `False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`,
}
const VALUES = /^(?:true|false|null|nil|this|self|Self|super|void|int|_)$/

/** Throws unless the group may be given this name in this file's language. */
export async function checkName({ family, language }: FileFacts, group: Group, name: string): Promise<void> {
  const refuse = (reason: string): CcgError => new CcgError('usage', `"${name}" ${reason}.`)
  if (name === group.name) throw refuse('is its name already')
  if (name.startsWith('#') !== group.name.startsWith('#')) throw refuse('would change whether it is private')
  const plain = family === 'javascript' ? name.replace(/^#/, '').replaceAll('$', '_') : name
  if (!/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(plain)) throw refuse('is not an identifier')
  const reserved = RESERVED[family]?.split(/\s+/)
  const isReserved =
    family === 'javascript' && group.isMember
      ? name === 'constructor' || name === 'prototype'
      : (reserved?.includes(name) ??
        (VALUES.test(name) || Boolean((await parserFor(language)).language?.idForNodeType(name, false))))
  if (isReserved) throw refuse('is a reserved word')
}
