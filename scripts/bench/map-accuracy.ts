// Scores the map's cross-file call edges against the TypeScript compiler's own answers.
// Usage: tsx scripts/bench/map-accuracy.ts PATH/TO/node_modules/typescript REPOSITORY FOLDER [--list]
// The compiler must be version 5, whose checker has an API. FOLDER holds the code whose calls are scored.
import { createRequire } from 'node:module'
import { join, relative, resolve } from 'node:path'
import { isCall } from '../../src/codemap/facts.ts'
import { openMap } from '../../src/codemap/open.ts'
import { loadSettings } from '../../src/config/load.ts'
import { openRepo } from '../../src/git/repo.ts'

// biome-ignore lint/suspicious/noExplicitAny: the compiler is loaded from outside the project, without its types.
type Compiler = any

const [compilerPath = '', repository = '', folder = '', flag] = process.argv.slice(2)
const ts: Compiler = createRequire(import.meta.url)(resolve(compilerPath))
const repo = openRepo(resolve(repository))
const map = await openMap({ repo, settings: await loadSettings(repo) }, 'HEAD')
const scored = map.paths.filter((path) => path.startsWith(folder) && map.file(path)?.family === 'javascript')

const configFile = ts.findConfigFile(join(repo.root, folder), ts.sys.fileExists)
const config = configFile ? ts.readConfigFile(configFile, ts.sys.readFile).config : {}
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, join(configFile ?? repo.root, '..'))
const program = ts.createProgram(
  scored.map((path) => join(repo.root, path)),
  { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, ...options, allowJs: true, checkJs: true },
)
const checker = program.getTypeChecker()

const tally = { edges: 0, right: 0, unanswered: 0, calls: 0, found: 0 }
for (const path of scored) scoreFile(path)
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% of ${whole}`
console.log(
  `precision ${percent(tally.right, tally.edges)} edges (${tally.unanswered} that the compiler cannot place count as wrong)`,
)
console.log(`recall    ${percent(tally.found, tally.calls)} calls`)
process.exitCode = tally.right >= 0.95 * tally.edges && tally.found >= 0.8 * tally.calls ? 0 : 1

function scoreFile(path: string): void {
  const file = program.getSourceFile(join(repo.root, path))
  const ours = new Map<string, string[]>()
  for (const { use, to } of map.edgesFrom(path)) {
    const site = `${path}:${use.line}:${use.column}`
    // A variable on the way to a function is not what is called, and a constructor is scored as its class.
    const isTarget = to.kind === 'constructor' ? use.name === 'super' : to.parameters || to.kind === 'class'
    if (isCall(use) && isTarget && to.path !== path)
      ours.set(site, [...(ours.get(site) ?? []), `${to.path}:${to.line}`])
  }
  const visit = (node: Compiler): void => {
    ts.forEachChild(node, visit)
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return
    let callee = node.expression
    while (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee)) callee = callee.expression
    const name = callee.name ?? callee
    const { line, character } = file.getLineAndCharacterOfPosition(name.getStart())
    const site = `${path}:${line + 1}:${character}`
    const declarations = declarationsOf(node, name)
    const right = new Set(declarations.map(placeOf))
    // In `f()()` the outer call starts where the inner one does, and the edge there is the inner one's.
    const answers = (!ts.isCallExpression(callee) && ours.get(site)) || []
    const wrong = answers.filter((answer) => !right.has(answer))
    tally.edges += answers.length
    tally.right += answers.length - wrong.length
    if (declarations.length === 0) tally.unanswered += answers.length
    if (flag && wrong.length > 0) console.log('wrong', site, name.getText(), wrong, [...right])
    const functions = declarations.filter(isNamedFunction).map((each) => pathOf(each))
    if (functions.length === 0 || functions.some((each) => each === path || !map.file(each))) return
    tally.calls++
    if (answers.length > wrong.length) tally.found++
    else if (flag) console.log('missed', site, callee.getText().replace(/\s+/g, '').slice(-70), [...right][0])
  }
  visit(file)
}

/** What the called name refers to, and the signature that the call resolves to. */
function declarationsOf(call: Compiler, name: Compiler): Compiler[] {
  const symbol = checker.getSymbolAtLocation(name)
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const constructed = ts.isNewExpression(call) ? checker.getTypeAtLocation(name).symbol?.declarations : []
  const signature = checker.getResolvedSignature(call)?.declaration
  return [...(target?.declarations ?? []), ...(constructed ?? []), ...(signature ? [signature] : [])]
}

/** A function, method or class that has a name, its own or its variable's. A callback's type is no definition. */
function isNamedFunction(node: Compiler): boolean {
  const kinds = ['FunctionDeclaration', 'MethodDeclaration', 'MethodSignature', 'Constructor', 'ClassDeclaration']
  if (kinds.some((kind) => node.kind === ts.SyntaxKind[kind])) return true
  return (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) && ts.getNameOfDeclaration(node) !== undefined
}

function placeOf(node: Compiler): string {
  const start = (ts.getNameOfDeclaration(node) ?? node).getStart()
  return `${pathOf(node)}:${node.getSourceFile().getLineAndCharacterOfPosition(start).line + 1}`
}

function pathOf(node: Compiler): string {
  return relative(repo.root, node.getSourceFile().fileName)
}
