import type { Definition, Family, Parameter, Use } from '../../../codemap/facts.ts'
import type { PartialMap } from '../../../codemap/lazy.ts'
import { plural } from '../../../text.ts'
import { type Breakage, type Check, namesakesIn } from './breakage.ts'

const OVERLOADING: Family[] = ['java', 'csharp', 'c']
const PLAIN_DECORATOR = /(?:static|class|abstract)method$|override$|cache$|contextmanager$/

/** Calls that fitted a function's old parameters and do not fit its new ones. */
export const staleCalls: Check = ({ after, changed }) =>
  after.ask((map) =>
    changed.flatMap(({ old, now }) =>
      (now?.definitions ?? []).flatMap((definition) => {
        const olds = namesakesIn(old, definition)
        const shape = JSON.stringify(definition.parameters)
        const isResigned =
          shape && olds.length > 0 && olds.every(({ parameters }) => JSON.stringify(parameters) !== shape)
        return isResigned ? misfitCalls(map, definition, olds, old.family) : []
      }),
    ),
  )

function misfitCalls(map: PartialMap, definition: Definition, olds: Definition[], family: Family): Breakage[] {
  const { qualifiedName, decorators = [], owner, path, name } = definition
  // A Python decorator may supply or swallow arguments.
  if (family === 'python' && !decorators.every((decorator) => PLAIN_DECORATOR.test(decorator))) return []
  const overloads = OVERLOADING.includes(family)
    ? map.definitions(qualifiedName)
    : namesakesIn(map.file(path), definition)
  const isOptional = /\.[cm]?jsx?$/.test(path) ? testedIn(map.read(path) ?? '', definition) : (): boolean => false
  const takesSelf =
    family === 'python' && owner && !decorators.some((decorator) => /^(?:static|class)method$/.test(decorator))
  return map.callers(definition).flatMap(({ path: caller, use }) => {
    // `Base.method(self, x)` and Rust's `Type::method(value, x)` pass the receiver themselves.
    const isUnbound =
      (takesSelf || (family === 'rust' && /\bself\b/.test(definition.signature))) &&
      use.qualifier?.endsWith(owner ?? '')
    const misfit = (one: Definition): string | undefined => misfitOf(use, one, isOptional)
    const reason = misfit(definition)
    if (!reason || isUnbound || !overloads.every(misfit) || olds.every(misfit)) return []
    return {
      kind: 'call',
      path: caller,
      line: use.line,
      name,
      reason: `${qualifiedName} in ${path} ${reason}`,
      certain: false,
    }
  })
}

/** Completes "The function …" when the call does not fit it. */
function misfitOf(
  { argumentCount, keywords = [] }: Use,
  { parameters, looseArity }: Definition,
  isOptional: (parameter: Parameter) => boolean,
): string | undefined {
  if (!parameters || looseArity || argumentCount === undefined) return undefined
  const has = (kind: Parameter['kind']): boolean => parameters.some((parameter) => parameter.kind === kind)
  const named = parameters.filter(({ kind }) => kind === 'required' || kind === 'optional')
  const positional = named.filter(({ keywordOnly }) => !keywordOnly)
  if (argumentCount > positional.length && !has('rest')) {
    return `now takes ${plural(positional.length, 'argument')}, and this call passes ${argumentCount}`
  }
  const unknown = keywords.find((keyword) => !named.some(({ name }) => name === keyword))
  if (unknown && !has('keywords')) return `no longer has a parameter named ${unknown}`
  const given = positional.slice(0, argumentCount)
  const missing = named.find(
    (one) => one.kind === 'required' && !given.includes(one) && !keywords.includes(one.name) && !isOptional(one),
  )
  return missing && `now needs ${missing.name || 'another argument'}, which this call does not pass`
}

/** JavaScript has no mark for an optional parameter: the function tests for it, or its JSDoc says so. */
function testedIn(text: string, { start, end }: Definition): (parameter: Parameter) => boolean {
  const lines = text.split('\n')
  const above = lines
    .slice(0, start.line - 1)
    .join('\n')
    .trimEnd()
  const doc = above.endsWith('*/') ? above.slice(above.lastIndexOf('/*')) : ''
  const code = doc + lines.slice(start.line - 1, end.line).join('\n')
  return ({ name }) => {
    const word = `${name.replace(/\W/g, '\\$&')}\\b`
    const before = String.raw`(?:typeof |!|if ?\(|&& |=\} |\} \[)${word}(?!\.)`
    return new RegExp(String.raw`${before}|\b${word} ?(?:\?|\|\||&&|[!=]==? ?(?:undefined|null))`).test(code)
  }
}
