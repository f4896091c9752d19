// tree-sitter runs as WebAssembly: one set of files for every platform and Node version, with nothing to compile.
import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { gunzipSync } from 'node:zlib'
import { Language as Grammar, Parser } from 'web-tree-sitter'
import { sealCodeCache } from '../code-cache.ts'
import { RUNTIME, wasmFile } from './files.ts'
import type { Language } from './languages.ts'

export type { Node, Parser, Tree } from 'web-tree-sitter'

const parsers = new Map<Language, Promise<Parser>>()
let runtime: Promise<void> | undefined

/** This thread's parser for a language. Its trees live outside the JavaScript heap: `delete()` each one. */
export function parserFor(language: Language): Promise<Parser> {
  const parser = parsers.get(language) ?? createParser(language)
  parsers.set(language, parser)
  return parser
}

/**
 * For a process that parses only a few files; call it before `parserFor`.
 * V8's optimising compiler would cost such a process about 100 ms and save it nothing, and most of a grammar's
 * code never runs.
 */
export function preferQuickStart(): void {
  sealCodeCache()
  setFlagsFromString('--liftoff-only --wasm-lazy-validation')
}

async function createParser(language: Language): Promise<Parser> {
  runtime ??= Parser.init({ wasmBinary: readWasm(RUNTIME) })
  await runtime
  return new Parser().setLanguage(await Grammar.load(readWasm(language)))
}

const readWasm = (name: string): Buffer => gunzipSync(readFileSync(wasmFile(name)), { chunkSize: 1 << 20 })
