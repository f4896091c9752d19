// Types are read from their text: the languages write them much alike, and JSDoc and Python's quoted ones have no tree.

export interface WrittenType {
  /** The module of `import('./x').Y`. */
  module?: string
  /** `a.b.C` as its parts. */
  path: string[]
  /** From the thing that the path names to the value described, such as `.#.*` for a list of it. */
  steps: string
}

const MAX_LENGTH = 400
const NOISE =
  /^(?:[\s:&*?!^"|]|->|\.\.\.?|'\w+\s(?!\|)|'|(?:const|mut|dyn|impl|readonly|struct|enum|union|class|typename|volatile|final|ref|extends|super)\s)+|(?:[\s&*?!="']|\sconst)+$/g
const NOTHING = /^(?:null|undefined|void|None|false|never)?$/
const NAMED = /^(?:import\(\s*["'](.+?)["']\s*\)\.?)?([\p{L}\p{N}_$.:]*)\s*(?:[<[](.*)[>\]])?$/su
const LIST =
  /^(?:(?:Readonly|Mutable|Async|I|IReadOnly|Array|Linked|Hash|BTree|Sorted|Frozen)?(?:Array|List|Set|Sequence|Iterable|Iterator|IterableIterator|Generator|Collection|Enumerable)|Vec|VecDeque|Queue|Deque|Stream|vector|list|set|frozenset|deque|span)$/
const MAP =
  /^(?:(?:Readonly|Weak|Mutable|I|IReadOnly|Hash|LinkedHash|Tree|BTree|Concurrent|ConcurrentHash|Ordered|Default)?(?:Map|Mapping|Dict|Dictionary)|Record|dict|defaultdict|map|unordered_map)$/
/** Wrappers that code passes through to reach what they hold. */
const WRAPPER =
  /^(?:Promise|PromiseLike|Awaited|Awaitable|Readonly|Partial|Required|NonNullable|Omit|Pick|Optional|Option|Result|Final|ClassVar|Annotated|Box|Rc|Arc|Cow|Pin|Ref|RefMut|RefCell|Mutex|RwLock|Task|ValueTask|unique_ptr|shared_ptr|optional)$/

export function readType(written: string): WrittenType | undefined {
  if (written.length > MAX_LENGTH) return undefined
  const text = written.replace(/\n\s*\*/g, ' ').replace(NOISE, '')
  const options = splitOutside(text, '|')
  if (options.length > 1) return onlyOne(options)
  const [part = '', ...others] = splitOutside(text, '&')
  if (others.length > 0) return readType(part)

  const list = /^(.+?)\s*(?:\[,*\]|\.\.\.)$|^\[[^\]]*\](.+)$|^\[([^,;]+)(?:;.*)?\]$/s.exec(text)
  if (list) return then(readType(list[1] ?? list[2] ?? list[3] ?? ''), '.*')
  const [, mapped] = /^map\[[^\]]*\](.+)$/s.exec(text) ?? []
  if (mapped) return then(readType(mapped), '.%')
  const [, grouped] = /^\((?!.*=>)([^,]*)\)$/s.exec(text) ?? []
  if (grouped) return readType(grouped)
  if (text.startsWith('typeof ')) return itself(readType(text.slice(7)))
  return readNamed(text)
}

function readNamed(text: string): WrittenType | undefined {
  const [, module, name = '', inside] = NAMED.exec(text) ?? []
  const path = name.split(/\.|::/).filter(Boolean)
  const last = path.at(-1) ?? ''
  const parameters = inside === undefined ? [] : splitOutside(inside, ',')
  const [held = '', valued = ''] = parameters
  if (held && LIST.test(last)) return then(readType(held), '.*')
  if (valued && MAP.test(last)) return then(readType(valued), '.%')
  if (held && WRAPPER.test(last)) return readType(held)
  if (held && /^[Tt]ype$/.test(last)) return itself(readType(held))
  if (held && last === 'ReturnType') return then(readType(held), '.()')
  if (held && last === 'Union') return onlyOne(parameters)
  return module || last ? { module, path, steps: '.#' } : undefined
}

/** A union says which type only when the rest of it is `null` and the like. */
function onlyOne(options: string[]): WrittenType | undefined {
  const [only, another] = options.filter((option) => !NOTHING.test(option.replace(NOISE, '')))
  return only === undefined || another !== undefined ? undefined : readType(only)
}

const then = (type: WrittenType | undefined, step: string): WrittenType | undefined =>
  type && { ...type, steps: type.steps + step }

const itself = (type: WrittenType | undefined): WrittenType | undefined =>
  type && { ...type, steps: type.steps.replace('.#', '') }

function splitOutside(text: string, separator: string): string[] {
  const parts: string[] = []
  let [depth, from] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string
    if ('<[({'.includes(character)) depth++
    else if ('>])}'.includes(character) && text[at - 1] !== '=') depth--
    else if (character === separator && depth === 0) {
      parts.push(text.slice(from, at))
      from = at + 1
    }
  }
  return [...parts, text.slice(from)]
}
