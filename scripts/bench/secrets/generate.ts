// Fake secrets that owe nothing to our own table: they are drawn from the patterns inside the gitleaks program.
import { readFileSync } from 'node:fs'
import RandExp from 'randexp'

export interface Sample {
  kind: string
  path: string
  text: string
}

const PER_CONTEXT = 2

/** Where a secret gets committed. The last two give no hint by name. */
const CONTEXTS: [extension: string, write: (words: string[], value: string) => string][] = [
  ['js', (words, value) => `const ${words.join('_').replace(/_(.)/g, (_, first) => first.toUpperCase())} = '${value}'`],
  ['py', (words, value) => `${words.join('_').toUpperCase()} = "${value}"`],
  ['sh', (words, value) => `export ${words.join('_').toUpperCase()}=${value}`],
  ['yml', (words, value) => `service:\n  ${words.join('_')}: ${value}`],
  ['json', (words, value) => `{\n  "${words.join('-')}": "${value}"\n}`],
  ['go', (words, value) => `\t${words.join('_')} := "${value}"`],
  ['rb', (_, value) => `connect("${value}")`],
  ['md', (_, value) => `Sign in with ${value} for now.`],
]

export function generateSamples(gitleaksProgram: string, seed: number): Sample[] {
  const random = seeded(seed)
  const embedded = readFileSync(gitleaksProgram, 'latin1')
  const rules = embedded.matchAll(/^id = "([a-z\d-]+)"\ndescription = .*\nregex = '''(.*)'''$/gm)
  return [...rules].flatMap(([, kind = '', source = '']) => {
    const draw = drawer(source, random)
    const words = /^\d/.test(kind) ? ['the', ...kind.split('-')] : kind.split('-')
    return CONTEXTS.flatMap(([extension, write]) =>
      Array.from({ length: PER_CONTEXT }, (_, copy) => ({
        kind,
        path: `app/${kind}/file${copy}.${extension}`,
        text: `${write(words, draw())}\n`,
      })),
    )
  })
}

/** Draws the secret part of a text that matches a pattern in Go's syntax. */
function drawer(source: string, random: () => number): () => string {
  const translated = source
    .replace(/\(\?[is]\)/g, '')
    .replace(/\(\?(?:-?i|s):|\(\?P<\w+>/g, '(?:')
    .replaceAll('[[:alnum:]]', '[a-zA-Z0-9]')
    .replaceAll('\\z', '$')
  const pattern = new RegExp(translated)
  const generator = new RandExp(pattern)
  generator.max = 24
  generator.randInt = (least, most) => least + Math.floor(random() * (most - least + 1))
  return () => {
    const whole = generator.gen()
    const part = pattern.exec(whole)?.[1]
    return part && part.length >= 8 ? part : whole.trim()
  }
}

function seeded(seed: number): () => number {
  let state = seed
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}
