// Keeps V8's bytecode for the chunks that hooks load, which saves a tenth of a commit. Node 20 has no such cache.
import { existsSync, readFileSync } from 'node:fs'
import { createRequire, Module } from 'node:module'
import { basename, join, sep } from 'node:path'
import { Script } from 'node:vm'
import { writeAtomic } from './files.ts'
import { packageRoot } from './package-root.ts'

// A chunk's name holds the hash of its content, so an entry is never stale.
const folder = join(packageRoot, 'bytecode', `${process.versions.v8}-${process.arch}`)
let flagged = ''
const unsaved = new Map<string, Script>()
let sealed = false

/** From now on chunks are loaded from bytecode where there is some, and the others get theirs on exit. */
export function useCodeCache(): void {
  const require = createRequire(import.meta.filename)
  const run = (module: { exports: unknown }, file: string): void => {
    const entry = `${folder}${sep}${basename(file)}${flagged}.bin`
    const cachedData = existsSync(entry) ? readFileSync(entry) : undefined
    const script = new Script(Module.wrap(readFileSync(file, 'utf8')), { filename: file, cachedData })
    if (!cachedData && !sealed) unsaved.set(entry, script)
    script.runInThisContext()(module.exports, requireChunk, module, file, import.meta.dirname)
  }
  // All chunks lie in one folder, and Node's search for each costs as much as loading it.
  const requireChunk = Object.assign((id: string): unknown => {
    if (!id.startsWith('./')) return require(id)
    const file = `${import.meta.dirname}${sep}${id.slice(2)}`
    if (!require.cache[file]) {
      require.cache[file] = Object.assign(new Module(file), { loaded: true })
      run(require.cache[file], file)
    }
    return require.cache[file]?.exports
  }, require)
  require.extensions['.cjs'] = run
  process.once('exit', sealCodeCache)
}

/** Call it before changing V8's flags. Bytecode fits only the flags that it was made under, so each set has its own. */
export function switchCodeCache(flags: string): void {
  if (flagged === `.${flags}`) return
  save()
  flagged = `.${flags}`
}

/** Saves what is due, and nothing after. */
export function sealCodeCache(): void {
  sealed = true
  save()
}

function save(): void {
  try {
    for (const [entry, script] of unsaved) writeAtomic(entry, script.createCachedData())
  } catch {
    // A read-only or full disk only costs the next run its head start.
  }
  unsaved.clear()
}
