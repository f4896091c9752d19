// Builds dist/: validators first, then one CommonJS chunk per lazily imported module, so a hook loads only what it runs.
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import manifest from '../package.json' with { type: 'json' }
import { packageRoot } from '../src/package-root.ts'
import { packGrammars } from './build/grammars.ts'
import { licenceNotices } from './build/licences.ts'
import { compileValidators } from './build/validators.ts'
import { buildWeb } from './build/web.ts'

const dist = join(packageRoot, 'dist')
const unbundled = Object.keys(manifest.dependencies)

// Each chunk costs a quarter of a millisecond to load, so the small modules that every process needs share one,
const BASE =
  /src\/(errors|files|paths|text|collections|package-root|code-cache|self-command|git\/state-paths|config\/locations|records\/(stamp|edit)|ledger\/spool)\.ts$/
// and so do those that every agent hook needs and no git hook does.
const AGENT_HOOK_CORE = new RegExp(
  `src/agent/(${[
    'agents|commands|hook/(run|handlers|protocol|locate|tools|own-tools|session)|supervisor/switch|guard/(deny|denial|own-files)',
    'tasks/(active|task|strategies|machine|state|wording|tagged|tally|loops|claims|guidance)',
    'tasks/hooks/(rows|phrases|prompt|remind|notes|before-tool|after-tool)',
  ].join('|')})\\.ts$`,
)
const AGENT_SHELL = /src\/agent\/(guard\/(script|shell|wrappers|writes|git|ccg)|tasks\/hooks\/shell-effects)\.ts$/

// And what every process that prints needs.
const OUTPUT = /src\/(terminal\/(colour|safe)|cli\/(as-typed|views\/hint))\.ts$|kleur\//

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
  checks: { eval: false },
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
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [
        { name: 'base', test: BASE },
        { name: 'output', test: OUTPUT },
        { name: 'agent-core', test: AGENT_HOOK_CORE },
        { name: 'agent-shell', test: AGENT_SHELL },
      ],
    },
  },
})
chmodSync(join(dist, 'ccg.cjs'), 0o755)
const bundled = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
writeFileSync(
  join(dist, 'THIRD-PARTY-LICENCES.txt'),
  licenceNotices([...bundled, ...packGrammars(), ...(await buildWeb())]),
)
