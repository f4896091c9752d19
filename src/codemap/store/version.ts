import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { packageRoot } from '../../package-root.ts'
import { wasmFile } from '../../syntax/files.ts'
import { LANGUAGES } from '../../syntax/languages.ts'
import { digest } from '../../text.ts'
import { once } from '../resolve/project.ts'

export const WORKER_FILE: string = join(packageRoot, 'dist', 'map-worker.cjs')

/** The built worker names its chunks by their content, so its own text changes whenever the extractor does. */
export const extractorVersion: () => string = once(() => {
  const grammars = Object.keys(LANGUAGES).map((name) => statSync(wasmFile(name)).size)
  return digest([readFileSync(WORKER_FILE, 'utf8'), grammars], 12)
})
