import type { Definition, Export, FileFacts, Import, Position, Route } from '../facts.ts'
import { Comments } from './comments.ts'
import type { Profile } from './profile.ts'
import { Routes } from './routes.ts'
import { type Binding, countUpTo, type Owner, Scope } from './scope.ts'
import { enclosing, first } from './select.ts'
import type { Node, Syntax } from './tree.ts'

/** What a file's text decides, so that one copy serves every path that holds it. */
export type Content = Omit<FileFacts, 'path' | 'isTest' | 'language'>

const GUARDS = ['try_statement', 'if_statement', 'ternary_expression', 'preproc_if', 'preproc_ifdef']

/** The state of reading one file, and what a profile's hooks may do to it. */
export class Reader {
  readonly profile: Profile
  readonly facts: Content
  readonly routes: Routes = new Routes(this)
  readonly comments: Comments
  scope: Scope = new Scope('file')
  /** The syntax of each definition, by index. */
  readonly spans: Node[][] = []
  /** What a declaration has said about syntax that the walk has yet to reach. */
  readonly functions = new Map<Node, { definition?: Definition; owner?: Owner }>()
  readonly objects = new Map<Node, Owner>()
  readonly decoratorsBefore = new Map<Node, Node[]>()
  readonly #lineStarts: number[] = [0]
  readonly #deferred: (() => void)[] = []
  readonly #typeImports = new Map<string, Route>()

  constructor(profile: Profile, { root, comments }: Syntax) {
    const { source } = root
    for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) this.#lineStarts.push(at + 1)
    this.profile = profile
    this.comments = new Comments(comments)
    this.facts = {
      family: profile.family,
      lines: this.#lineStarts.length - Number(this.#lineStarts.at(-1) === source.length),
      definitions: [],
      imports: [],
      exports: [],
      uses: [],
      notes: [],
      annotations: [],
      errors: [],
    }
  }

  positionOf(offset: number): Position {
    const line = countUpTo(this.#lineStarts, (start) => start <= offset)
    return { line, column: offset - (this.#lineStarts[line - 1] as number) }
  }

  /** Puts work off until every name in the file is bound. */
  later(work: () => void): void {
    this.#deferred.push(work)
  }

  finish(): void {
    for (const work of this.#deferred) work()
  }

  scopeOf(node: Node): Scope | undefined {
    return node.scope ?? (node.parent && this.scopeOf(node.parent))
  }

  bindingOf(name: string, place: Node): Binding | undefined {
    return this.scopeOf(place)?.find(name, place.start, this.profile.hoisted ?? false)
  }

  /** The name inside `name<T>` and the like. */
  nameIn(node: Node): Node {
    const expression = this.profile.expressions[node.type]
    const inner = expression?.is === 'same' && first(node, expression.of)
    return inner ? this.nameIn(inner) : node
  }

  /** Records an import at the node that names it, and returns the route to what it brings. */
  import(at: Node, imported: Omit<Import, keyof Position>): Route {
    const { imports, uses } = this.facts
    const route = `^${imports.length}`
    const position = this.positionOf(at.start)
    const within = this.scope.within?.index
    imports.push({ ...imported, ...position, within, guarded: enclosing(at, ...GUARDS) && true })
    const { local, name = local } = imported
    if (name) uses.push({ name, kind: 'import', ...position, within, route })
    if (local && this.scope.isLocal) this.scope.bind(local, { from: 0, route: () => route })
    return route
  }

  /** The route to a module that a type names in place. */
  importType(source: string, at: Node): Route {
    const route = this.#typeImports.get(source) ?? this.import(at, { source, typeOnly: true })
    this.#typeImports.set(source, route)
    return route
  }

  export(name: string, at: Node, route: () => Route): void {
    const exported: Export = { name, ...this.positionOf(at.start), route: '' }
    this.facts.exports.push(exported)
    this.later(() => {
      exported.route = route()
    })
  }

  /** Declares the package or namespace of the current node's children or, without `block`, of all that follows. */
  enterNamespace(name: string, block = false): void {
    if (block) this.scope = new Scope('file', this.scope)
    const parts = [this.scope.namespace, name.replaceAll('::', '.')]
    this.scope.namespace = parts.filter(Boolean).join('.')
    this.facts.namespace ??= this.scope.namespace
  }

  /** Makes the current node's children part of a definition. */
  enter(definition: Definition): void {
    this.scope = new Scope('block', this.scope)
    this.scope.within = definition
  }

  /** The route that means exactly this definition. */
  routeTo({ index }: Definition): Route {
    return `@${index}`
  }
}
