// tree-sitter runs as WebAssembly: one set of files for every platform and Node version, with nothing to compile.
import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { gunzipSync } from 'node:zlib'
import { Language as Grammar, Parser, type Tree } from 'web-tree-sitter'
import { switchCodeCache } from '../code-cache.ts'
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

/** Undefined once `isLate` says so. The parser is then reset, or it would resume this text in place of the next. */
export function parseInTime(parser: Parser, text: string, isLate: () => boolean): Tree | undefined {
  return parser.parse(text, null, { progressCallback: isLate }) ?? void parser.reset()
}

/**
 * For a process that parses only a few files; call it before `parserFor`.
 * V8's optimising compiler would cost such a process about 100 ms and save it nothing, and most of a grammar's
 * code never runs.
 */
export function preferQuickStart(): void {
  switchCodeCache('quick-start')
  setFlagsFromString('--liftoff-only --wasm-lazy-validation')
}

async function createParser(language: Language): Promise<Parser> {
  runtime ??= startRuntime()
  // Unpacked while another thread compiles the runtime.
  const grammar = readWasm(language)
  await runtime
  return new Parser().setLanguage(await Grammar.load(grammar))
}

/** Emscripten fills the options that it is given with its exports. */
interface Emscripten {
  HEAP_DATA_VIEW: DataView
  getValue(address: number, type?: string): number
  setValue(address: number, value: number, type?: string): void
}

/** Each step of a cursor moves eight integers through accessors that first study their type's name. These do not. */
async function startRuntime(): Promise<void> {
  const options = { wasmBinary: readWasm(RUNTIME) }
  await Parser.init(options)
  const module = options as unknown as Emscripten
  const { getValue, setValue } = module
  module.getValue = (address, type) =>
    type === 'i32' ? module.HEAP_DATA_VIEW.getInt32(address, true) : getValue(address, type)
  module.setValue = (address, value, type) =>
    type === 'i32' ? module.HEAP_DATA_VIEW.setInt32(address, value, true) : setValue(address, value, type)
}

const readWasm = (name: string): Buffer => gunzipSync(readFileSync(wasmFile(name)), { chunkSize: 1 << 20 })
