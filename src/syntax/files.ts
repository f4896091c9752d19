import { join } from 'node:path'
import { packageRoot } from '../package-root.ts'

/** Dependencies' files that `install` must copy for parsing to work. None: the build puts the grammars in dist/. */
export const SYNTAX_FILES: string[] = []

/** The name under which tree-sitter's own runtime is kept beside the grammars. */
export const RUNTIME = 'runtime'

/** Where the build keeps a WebAssembly module. Gzip makes the copy in each repository a tenth of the size. */
export const wasmFile = (name: string): string => join(packageRoot, 'dist', 'grammars', `${name}.wasm.gz`)
