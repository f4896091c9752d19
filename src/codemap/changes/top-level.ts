// Code outside definitions runs when the file is loaded, so a change to it may touch all that loads the file.
import type { FileFacts, Import } from '../facts.ts'
import type { Version } from './symbols.ts'

// `//go:build` and `#define` are no comments.
const HASH_COMMENT = /^#(?!!)/
const SLASH_COMMENT = /^(?:\/\/(?!go:).*|\/\*(?!.*\*\/.).*|\*(?: .*|\/)?)$/
const IMPORT_PUNCTUATION = /^(?:(?:import|use|from)\b.*[({]|[)}];?|\} from .*)$/

/** A new named import does not count: the code that uses it has changed too. */
export function topLevelDiffers(before?: Version, after?: Version): boolean {
  // Where the grammar lost its way, the definitions may not show an edit.
  if (after?.facts.errors.length && before?.text !== after.text) return true
  const kept = new Set(after?.facts.imports.map(importKey))
  const lostImport = before?.facts.imports.some((each) => each.within === undefined && !kept.has(importKey(each)))
  return lostImport === true || looseCode(before) !== looseCode(after)
}

const importKey = ({ source, name, local }: Import): string => [source, name, local].join('\0')

function looseCode(version?: Version): string {
  if (!version) return ''
  const { facts, text } = version
  const comment = facts.family === 'python' ? HASH_COMMENT : SLASH_COMMENT
  const imports = new Set(facts.imports.filter(({ local, reexport }) => local && !reexport).map(({ line }) => line))
  const isInert = (line: string, at: number): boolean =>
    /^[;,]?$/.test(line) || comment.test(line) || IMPORT_PUNCTUATION.test(line) || isImport(line, imports.has(at + 1))
  return withoutDefinitions(facts, text.split('\n'))
    .filter((line, at) => !isInert(line.trim(), at))
    .map((line) => line.trimEnd())
    .join('\n')
}

// `const log = require('debug')('app')` imports a name, and also runs code.
const isImport = (line: string, namesImport: boolean): boolean => namesImport && !/\)\s*\(|\.\w+\(/.test(line)

function withoutDefinitions({ definitions }: FileFacts, lines: string[]): string[] {
  for (const { start, end } of definitions.filter(({ parent }) => parent === undefined)) {
    for (let line = start.line; line <= end.line; line++) {
      const text = lines[line - 1] ?? ''
      const [from, to] = [line === start.line ? start.column : 0, line === end.line ? end.column : text.length]
      lines[line - 1] = text.slice(0, from).padEnd(to) + text.slice(to)
    }
  }
  return lines
}
