import { join } from 'node:path'
import { packageRoot } from '../package-root.ts'

/** The name under which tree-sitter's own runtime is kept beside the grammars. */
export const RUNTIME = 'runtime'

/** Where the build keeps a WebAssembly module. Gzip makes the copy in each repository a tenth of the size. */
export const wasmFile = (name: string): string => join(packageRoot, 'dist', 'grammars', `${name}.wasm.gz`)
