import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { gzipSync } from 'node:zlib'
import { dependencyFile } from '../../src/package-root.ts'
import { RUNTIME, wasmFile } from '../../src/syntax/files.ts'
import { LANGUAGES } from '../../src/syntax/languages.ts'

// tree-sitter-wasm's build of the XML scanner reads outside its memory on any element that has content.
const OTHER_SOURCES: Record<string, string> = { xml: '@cursorless/tree-sitter-wasms/out/tree-sitter-xml.wasm' }
const sourceOf = (name: string): string => OTHER_SOURCES[name] ?? `tree-sitter-wasm/${name}/tree-sitter-${name}.wasm`

/** Packs tree-sitter's runtime and each language's grammar into dist/, and returns the files they came from. */
export function packGrammars(): string[] {
  mkdirSync(dirname(wasmFile(RUNTIME)), { recursive: true })
  return [
    pack(RUNTIME, 'web-tree-sitter/web-tree-sitter.wasm'),
    ...Object.keys(LANGUAGES).map((name) => pack(name, sourceOf(name))),
  ]
}

function pack(name: string, specifier: string): string {
  const source = dependencyFile(specifier)
  writeFileSync(wasmFile(name), gzipSync(readFileSync(source), { level: 3 }))
  return source
}
