import { writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { Ajv } from 'ajv'
import standalone from 'ajv/dist/standalone/index.js'
import { globSync } from 'tinyglobby'
import { packageRoot } from '../../src/package-root.ts'

const DECLARATION = `import type { ErrorObject } from 'ajv'
export declare const validate: { <T>(data: unknown): data is T; errors?: ErrorObject[] | null }
`

/** Compiles each `x.schema.ts` into `x.validate.js`: compiling at run time would cost every hook 50 ms. */
export async function compileValidators(): Promise<void> {
  for (const source of globSync('src/**/*.schema.ts', { cwd: packageRoot, absolute: true })) {
    const { schema } = await import(pathToFileURL(source).href)
    // `unicode: false` and scalar enums keep the output free of `require` calls into ajv.
    const ajv = new Ajv({
      code: { source: true, esm: true },
      allErrors: true,
      allowUnionTypes: true,
      verbose: true,
      unicode: false,
      logger: false,
    })
    const stem = source.replace(/\.schema\.ts$/, '.validate')
    writeFileSync(`${stem}.js`, standalone.default(ajv, ajv.compile(schema)))
    writeFileSync(`${stem}.d.ts`, DECLARATION)
  }
}
