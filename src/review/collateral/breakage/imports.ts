import { posix } from 'node:path'
import type { ImportTarget } from '../../../codemap/code-map.ts'
import { type FileFacts, type Import, isCall } from '../../../codemap/facts.ts'
import type { PartialMap } from '../../../codemap/lazy.ts'
import { stemOf } from '../../models/related.ts'
import { type Breakage, type Check, type Inquiry, importBehind, renameHint } from './breakage.ts'

interface Failing {
  path: string
  imported: Import
  target: ImportTarget
  /** It throws, or does not compile. Reading a missing property in JavaScript does neither. */
  fatal: boolean
}

// Where a module can be handed over to a package, an alias or a code generator.
const BUILD_FILE =
  /(?:^|\/)(?:package\.json|[jt]sconfig[^/]*|pyproject\.toml|setup\.\w+|requirements[^/]*|go\.mod|Cargo\.toml|pom\.xml|build\.gradle[^/]*|[^/]*\.config\.\w+)$/

/** Imports that led somewhere before the change, and now name an export or a file that is gone. */
export const brokenImports: Check = async (inquiry) => {
  const { before, after, changed, files } = inquiry
  const gone = changed.filter(({ file }) => file.status !== 'modified')
  const unnamed = changed.filter((one) => gone.includes(one) || one.lostExports.includes('default'))
  const importers = await before.ask((map) => unnamed.flatMap(({ oldPath }) => map.dependents(oldPath)))
  if (!importers) return undefined
  const names = new Set(changed.flatMap((one) => (gone.includes(one) ? [] : one.lostExports)))
  const stems = gone.flatMap(({ oldPath }) => [stemOf(oldPath), posix.basename(posix.dirname(oldPath)).toLowerCase()])
  const moved = gone.filter(({ now }) => now)
  const failing = await after.ask((map) => {
    const mentions = [...names].flatMap((name) => (name === 'default' ? [] : map.mentioning(name)))
    const candidates = new Set([...importers, ...mentions, ...moved.map(({ file }) => file.path)])
    return [...candidates].flatMap((path) => failingImports(map, path, gone.length > 0 ? undefined : names))
  })
  const suspect = failing?.filter(
    ({ target, imported }) =>
      ['missing', 'no-module'].includes(target.status) ||
      stems.some((stem) => imported.source.toLowerCase().includes(stem)),
  )
  const oldPaths = new Map(files.map(({ path, oldPath }) => [path, oldPath]))
  return (
    suspect &&
    before.ask((map) =>
      suspect.flatMap((one) =>
        describe(inquiry, one, map.resolveImport(oldPaths.get(one.path) ?? one.path, one.imported)),
      ),
    )
  )
}

function failingImports(map: PartialMap, path: string, names?: Set<string>): Failing[] {
  const facts = map.file(path)
  if (!facts) return []
  return [...facts.imports.map((imported) => ({ imported, fatal: true })), ...membersTaken(facts)].flatMap((one) => {
    if (one.imported.guarded || (names && !names.has(one.imported.name ?? ''))) return []
    const target = targetOf(map, path, one.imported)
    const isMember = !facts.imports.includes(one.imported)
    const leadsNowhere = !isMember && target.status !== 'found' && target.files.length === 0
    return target.status === 'missing' || leadsNowhere ? { path, target, ...one } : []
  })
}

// One line that the grammar cannot read makes the map unsure of a whole barrel. The text can still rule a name out.
function targetOf(map: PartialMap, path: string, imported: Import): ImportTarget {
  const target = map.resolveImport(path, imported)
  const { name, dynamic } = imported
  const isDoubtful = name && name !== 'default' && !dynamic && target.status === 'unknown' && target.files.length > 0
  return isDoubtful && lackName(map, target.files, name) ? { ...target, status: 'missing' } : target
}

function lackName(map: PartialMap, files: string[], name: string): boolean {
  const reached = new Set(files)
  const mentions = map.mentioning(name)
  for (const path of reached) {
    const facts = map.file(path)
    if (facts?.family !== 'javascript' || facts.openExports || path.endsWith('.d.ts')) return false
    const onlyImports = facts.imports.some(({ local, reexport }) => local === name && !reexport)
    const mayHide = (): boolean =>
      (mentions.includes(path) && !onlyImports) || /export \*|\bexports\b/.test(map.read(path) ?? '')
    if (facts.errors.length > 0 ? mayHide() : facts.commonJs) return false
    for (const passedOn of facts.imports.filter(({ wildcard }) => wildcard)) {
      const [source] = map.resolveImport(path, passedOn).files
      if (!source) return false
      reached.add(source)
    }
  }
  return true
}

/** `util.parse()` on a module that was imported whole is an import of `parse`. */
const membersTaken = ({ uses, imports, family }: FileFacts): Pick<Failing, 'imported' | 'fatal'>[] =>
  uses.flatMap((use) => {
    const steps = use.route.split('.').slice(1)
    const whole = importBehind(imports, use.route)
    if (!whole || steps.pop() !== use.name) return []
    // In Python, `from a import b` may bring a module, and `import a.b` a path to one.
    const inner = [whole.name ?? [], steps].flat()
    if (inner.length > 0 && (family !== 'python' || !inner.every((step) => /^\w+$/.test(step)))) return []
    const source = inner.length > 0 ? [whole.source.replace(/\.$/, ''), ...inner].join('.') : whole.source
    const imported = { ...whole, source, name: use.name, line: use.line, column: use.column }
    return { imported, fatal: isCall(use) || (family !== 'javascript' && family !== 'python') }
  })

function describe(
  { changed, files }: Inquiry,
  { path, imported, target, fatal }: Failing,
  was: ImportTarget,
): Breakage[] {
  const { line, name = '', source } = imported
  const isNewFile = files.some((file) => file.path === path && file.status === 'added')
  if (was.files.length === 0 ? !isNewFile : was.status === 'missing') return []
  const holders = [...was.definitions.map((definition) => definition.path), ...was.files, ...target.files]
  const origins = holders.flatMap((holder) => changed.filter(({ oldPath }) => oldPath === holder))
  const loser = origins.find(({ file, lostExports }) => file.status === 'modified' && lostExports.includes(name))
  if (loser && target.status === 'missing') {
    const reason = `${loser.oldPath} no longer exports ${name}${renameHint(loser, name)}`
    return [{ kind: 'export', path, line, name, reason, certain: fatal }]
  }
  const gone = origins.find(({ file }) => file.status !== 'modified')
  const hasMoved = target.status === 'no-module' && was.files.length > 0
  if (!gone && !hasMoved) return []
  const fate = gone?.now ? `was moved to ${gone.file.path}` : 'was deleted'
  const reason = gone ? `${gone.oldPath} ${fate}` : `${source} leads nowhere from where this file is now`
  // In C and the like, an include path or a generator may supply the file.
  const isLoose = gone?.old.family === 'c' || gone?.old.family === 'proto'
  const mayBeHandedOver = !source.startsWith('.') && files.some((file) => BUILD_FILE.test(file.path))
  const certain = fatal && !isLoose && !mayBeHandedOver
  return [{ kind: 'module', path, line, name: target.status === 'missing' ? name : source, reason, certain }]
}
