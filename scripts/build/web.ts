// Builds dist/web/: all that the web view sends to a browser.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { packageRoot } from '../../src/package-root.ts'

/** Gives the ids of the modules that were bundled. */
export async function buildWeb(): Promise<string[]> {
  const [source, target] = [join(packageRoot, 'src/serve/browser'), join(packageRoot, 'dist/web')]
  const { output } = await build({
    input: join(source, 'main.tsx'),
    platform: 'browser',
    // The wording shared with the terminal lies beside code for Node, which is shaken out.
    external: /^node:/,
    treeshake: { moduleSideEffects: 'no-external' },
    output: { file: join(target, 'app.js'), format: 'iife', minify: true },
  })
  const sheets = readdirSync(join(source, 'styles')).sort()
  writeFileSync(join(target, 'app.css'), sheets.map((name) => readFileSync(join(source, 'styles', name))).join('\n'))
  copyFileSync(join(source, 'icon.svg'), join(target, 'icon.svg'))
  return output[0].moduleIds
}
