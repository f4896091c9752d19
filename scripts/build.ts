// Builds dist/: validators first, then CommonJS chunks, split so that a hook loads only what it runs.
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import manifest from '../package.json' with { type: 'json' }
import { packageRoot } from '../src/package-root.ts'
import { chunkOf } from './build/chunks.ts'
import { packGrammars } from './build/grammars.ts'
import { licenceNotices } from './build/licences.ts'
import { compileValidators } from './build/validators.ts'
import { buildWeb } from './build/web.ts'

const dist = join(packageRoot, 'dist')
const unbundled = Object.keys(manifest.dependencies)

await compileValidators()
rmSync(dist, { recursive: true, force: true })
const { output } = await build({
  cwd: packageRoot,
  input: {
    ccg: 'src/cli/main.ts',
    'agent-hook': 'src/cli/hooks/agent.ts',
    'map-worker': 'src/codemap/store/worker.ts',
    'insights-worker': 'src/serve/web/data/insights-worker.ts',
  },
  platform: 'node',
  preserveEntrySignatures: 'allow-extension',
  // tree-sitter's loader keeps an `eval` for a kind of module that no grammar is.
  // An import() that a hook's run also has as a plain import still spares the other commands.
  checks: { eval: false, ineffectiveDynamicImport: false },
  external: (id) => unbundled.some((name) => id === name || id.startsWith(`${name}/`)),
  resolve: { mainFields: ['module', 'main'] },
  transform: { target: 'node20' },
  output: {
    dir: dist,
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    minify: { compress: true, mangle: false },
    dynamicImportInCjs: false,
    codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf, debugName: 'runs' }] },
  },
})
chmodSync(join(dist, 'ccg.cjs'), 0o755)
const bundled = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
writeFileSync(
  join(dist, 'THIRD-PARTY-LICENCES.txt'),
  licenceNotices([...bundled, ...packGrammars(), ...(await buildWeb())]),
)
