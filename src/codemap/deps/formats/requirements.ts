import { demand, hostOf, type Package } from '../package.ts'
import { pythonName } from './python.ts'

const REQUIREMENT =
  /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:@\s*(\S+)\s*|\(?((?:[<>=!~]=|[<>])[\w\s.*+!<>=~,-]+?)\)?\s*)?(?:;.*|\s--.*)?$/i
const ADDRESS = /^(?:(?:-e|--editable)[\s=]*)?([\w+]+:\/\/\S+)/
const LOCAL = /^(?:-|[./\\]|file:|\$\{|\S+\.(?:whl|zip|tar\.gz)$|[\w.-]+\/)/
const INDEX = /^[ \t]*(?:-i|--index-url|--extra-index-url)[\s=]*(\S+)/gm
// pip-compile and uv say under each package what asked for it: a file or the project for a direct one.
const ASKED_DIRECTLY = /(?:^|\s)-r\s|\((?:\S*pyproject\.toml|\S*setup\.(?:py|cfg))/

export function readRequirements(text: string): Package[] {
  // With a second index, any package may come from it.
  const location = [...text.matchAll(INDEX)].map(([, url]) => url).find((url) => hostOf(url) !== 'pypi.org')
  const entries = text
    .replace(/\r\n?/g, '\n')
    .replaceAll('\\\n', ' ')
    .split(/\n(?![ \t]+#)/)
  return entries.flatMap((entry) => {
    const line = entry.replace(/(?:^|\s)#.*/s, '').trim()
    const via = /#\s+via\s(.*)/s.exec(entry)?.[1]
    const found = line ? readLine(line) : undefined
    return found ? { location, ...found, direct: via === undefined || ASKED_DIRECTLY.test(via) } : []
  })
}

function readLine(line: string): Omit<Package, 'direct'> | undefined {
  const address = ADDRESS.exec(line)?.[1]
  if (address) {
    const name = /[#&]egg=([\w.-]+)/.exec(address) ?? /\/([\w.-]+?)(?:\.git)?(?:[@#?][^/]*)?\/?$/.exec(address)
    return fetched(name?.[1] ?? 'unnamed', address)
  }
  if (LOCAL.test(line)) return undefined
  const [, name, url, written = ''] = REQUIREMENT.exec(line) ?? []
  demand(name, `"${line.slice(0, 60)}" is not a requirement`)
  if (url) return fetched(name, url)
  const range = written.replace(/\s/g, '')
  const pinned = /^===?([^,*]+)$/.exec(range)?.[1]
  return { name: pythonName(name), version: pinned ?? (range || '*'), unpinned: !pinned, origin: 'registry' }
}

function fetched(name: string, location: string): Omit<Package, 'direct'> {
  const origin = location.startsWith('git') ? 'git' : location.startsWith('file:') ? 'path' : 'url'
  return { name: pythonName(name), version: '', origin, location }
}
