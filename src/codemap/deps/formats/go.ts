import { demand, type Package } from '../package.ts'

interface Directive {
  verb: string
  words: string[]
  indirect: boolean
}

/** go.mod, not go.sum: the latter also lists versions that the build does not use. */
export function readGo(text: string): Package[] {
  const directives = directivesOf(text)
  const all = (wanted: string): Directive[] => directives.filter(({ verb }) => verb === wanted)
  demand(all('module').length > 0 || directives.length === 0, 'it names no module')
  const replacements = new Map(
    all('replace').map(({ words }) => {
      const arrow = words.indexOf('=>')
      return [words.slice(0, arrow).join(' '), words.slice(arrow + 1)]
    }),
  )
  return all('require').map(({ words, indirect }) => {
    const [required = '', pinned] = words
    demand(pinned && words.length === 2, `"${words.join(' ')}" is not a module and a version`)
    const [name = required, version] = replacements.get(words.join(' ')) ?? replacements.get(required) ?? words
    const direct = !indirect
    return version
      ? { name, version, direct, origin: 'registry' }
      : { name: required, version: '', direct, origin: 'path' }
  })
}

function directivesOf(text: string): Directive[] {
  const directives: Directive[] = []
  let block: string | undefined
  for (const line of text.split(/[\r\n]/)) {
    const [code = '', comment = ''] = line.split('//')
    const words = code.match(/[()]|[^\s"()]+/g) ?? []
    if (words.at(-1) === '(') block = words[0]
    else if (words.at(-1) === ')') block = undefined
    else if (words.length > 0) {
      directives.push({ verb: block ?? (words.shift() as string), words, indirect: /^\s*indirect\b/.test(comment) })
    }
  }
  demand(!block, `a ${block} block is not closed`)
  return directives
}
