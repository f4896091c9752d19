// Works out what a string may hold, from the code of one file.
import type { Node } from '../extract/tree.ts'
import type { Inputs } from './inputs.ts'
import { bare, callOf, elementsOf, isName, memberOf, type Site, scopeOf, settingOf } from './shapes.ts'
import { concat, constant, derived, fill, HARMLESS, INPUT, isConstant, UNKNOWN, type Value, worst } from './value.ts'
import type { Variables, Write } from './variables.ts'

const STRING =
  /^(?:string|template_string|\w+_string_expression|(?:\w+_)?(?:string|char|character|rune)_literal|preproc_arg)$/
const QUOTES = /^\s*[a-zA-Z@$]{0,3}#*("""|'''|["'`])(.*)\1#*\s*$/s
const SCALAR = /^(?:number|integer|float|true|false|null|none|nil|undefined|regex|sizeof_expression|\w+_literal)$/
const FIXED_NAME = /^(?:[A-Z][A-Z\d_]+|__\w+__|__dirname|__filename|execPath|executable|length|Length|Count|nameof)$/
const CLEANED_NAME = /(?<!un)(?:escaped|quoted|saniti[sz]ed)|placeholders/i
const NUMERIC =
  /\b(?:u?int\d*|[iuf](?:8|16|32|64|size)|long|short|float\d*|double|decimal|number|bool(?:ean)?|size_t|Integer|Long|UUID|Uuid|Guid)\b/
const TO_NUMBER =
  /^(?:int|float|len|range|Number|Boolean|parse(?:Int|Float|Long|Double)|Atoi|Itoa|(?:Parse|Format|To)(?:Int|Uint|Float|Double)\d*|atoi|strlen|size|toFixed|floor|round|ceil|getpid|now|uuid4|randomUUID|hexdigest|nameof)$/
const FORMATS = /^(?:format|formatted|Format|AppendFormat|Sprintf|Fprintf|v?sn?printf)$/
/** Calls whose result holds their receiver and arguments much as they were. */
const PASSES_ON =
  /^(?:to_?[sS]tring|ToString|String|str|string|c_str|as_str|as_ref|to_owned|into|clone|unwrap|trim|Trim\w*|strip|dedent|concat|Concat|Sprint|[jJ]oin|append|Append|resolve|normalize|Clean|Combine|abspath|dirname|from|of|asList|Path|File|FileInputStream|String(?:Builder|Buffer)|Bytes\w*|ByteArrayInputStream|MemoryStream|(?:urlsafe_)?b64decode|decode\w*|encode|FromBase64String|unquote|getBytes|replace\w*|Replace\w*)$/
const PLACEHOLDERS = /["'`]\s*,?\s*\(?(?:\?|%s|\$\$\{[^}]*\}|\$%d|\$\{\})[\s,?)]*["'`]/
const MOST_DEPTH = 200

export class Tracer {
  readonly #variables: Variables
  readonly #inputs: Inputs
  readonly #startsInput: RegExp
  readonly #cleans: RegExp
  readonly #known = new Map<Node, Value>()
  #depth = 0

  /** `cleans` matches the names of functions whose value is fit for the sink in question. */
  constructor(variables: Variables, inputs: Inputs, cleans: RegExp) {
    this.#variables = variables
    this.#inputs = inputs
    this.#startsInput = new RegExp(`^(?:${inputs.expression.source})`)
    this.#cleans = cleans
  }

  readonly trace = (written: Node | undefined): Value => {
    if (!written || this.#depth > MOST_DEPTH) return UNKNOWN
    const node = bare(written)
    const known = this.#known.get(node)
    if (known) return known
    // A variable that is defined by itself finds this.
    this.#known.set(node, UNKNOWN)
    this.#depth++
    const value = this.#evaluate(node)
    this.#depth--
    this.#known.set(node, value)
    return value
  }

  #evaluate(node: Node): Value {
    const { type, parts } = node
    if (STRING.test(type)) return this.#string(node)
    if (type === 'concatenated_string') return concat(parts.map(this.trace))
    if (/^binary_(?:expression|operator)$|^boolean_operator$/.test(type)) return this.#operation(node)
    if (/^(?:ternary|conditional)_expression$/.test(type)) {
      return worst([node.child('consequence') ?? parts[0], parts.at(-1)].map(this.trace))
    }
    const elements = elementsOf(node)
    if (elements) return concat(elements.map(this.trace), ' ')
    if (/^(?:object|dictionary)$/.test(type))
      return derived(worst(parts.map((pair) => this.trace(settingOf(pair)?.args[0]))))
    if (/comprehension$|^generator_expression$/.test(type))
      return PLACEHOLDERS.test(node.text) ? HARMLESS : this.trace(parts[0])
    if (type === 'macro_invocation') return this.#macro(node)
    if (SCALAR.test(type) && parts.length === 0) return HARMLESS
    if (isName(node)) return this.#variable(node.text, node)
    const call = callOf(node)
    if (call && this.#isCleaner(call)) return HARMLESS
    const member = memberOf(node)
    if (member && /^(?:length|Length|Count)$/.test(member.name)) return HARMLESS
    if (this.#startsInput.test(node.text.slice(0, 100)) && !(call && PASSES_ON.test(call.name))) return INPUT
    if (call) return this.#call(call)
    if (member) return this.#variable(node.text, node, member.name, derived(this.trace(member.object)))
    return /subscript|index_|element_access|array_access|slice/.test(type) ? derived(this.trace(parts[0])) : UNKNOWN
  }

  #isCleaner({ name, target }: Site): boolean {
    if (/^un|Unescape|Unquote/.test(name)) return false
    // The match must take in the function's own name: `quotes.find()` quotes nothing.
    const written = target.text.slice(-80)
    const match = this.#cleans.exec(written)
    const inName = match !== null && match.index + match[0].length > written.length - name.length
    return TO_NUMBER.test(name) || this.#cleans.test(name) || (inName && written.endsWith(name))
  }

  #string(node: Node): Value {
    const holes = node.parts.filter(({ type }) => type === 'template_substitution' || type === 'interpolation')
    let at = node.start
    const pieces = holes.flatMap((hole) => {
      const before = constant(node.source.slice(at, hole.start))
      at = hole.end
      return [before, this.trace(hole.parts.find(({ type }) => !type.startsWith('interpolation_')))]
    })
    const { text, input } = concat([...pieces, constant(node.source.slice(at, node.end))])
    return { text: QUOTES.exec(text)?.[2] ?? text, input }
  }

  #operation(node: Node): Value {
    const [left, right] = [node.child('left'), node.child('right')]
    const operator = node.children.find(({ named }) => !named)?.type ?? ''
    // Python joins paths with a slash.
    if (operator === '+' || (operator === '/' && node.type === 'binary_operator'))
      return concat([left, right].map(this.trace))
    if (/^(?:\|\||\?\?|or)$/.test(operator)) return worst([left, right].map(this.trace))
    if (/^(?:&&|and)$/.test(operator)) return this.trace(right)
    if (operator !== '%' || node.type !== 'binary_operator' || !right) return HARMLESS
    return fill(this.trace(left), (elementsOf(bare(right)) ?? [right]).map(this.trace), () => this.trace(right))
  }

  #call({ node, name, receiver, args, named }: Site): Value {
    const values = args.map(this.trace)
    const own = receiver && this.trace(receiver)
    // The receiver is a string, and not a module or a class such as `fmt` or `String`.
    const isData =
      own !== undefined &&
      (own !== UNKNOWN ||
        !/^(?:[A-Z]\w*|fmt|util|strings?|(?:os\.|file)?path|base64|io|textwrap|std|[\w.]+\.(?:parse|getDecoder\(\)))$/.test(
          receiver?.text ?? '',
        ))
    if (FORMATS.test(name)) {
      const skipped = /nprintf/.test(name) ? 2 : /^(?:v?s|F)printf/.test(name) ? 1 : 0
      const [template = UNKNOWN, ...rest] = isData && name !== 'AppendFormat' ? [own, ...values] : values.slice(skipped)
      return fill(template, rest, (key) => (named.has(key) ? this.trace(named.get(key)) : worst(values)))
    }
    if (/^(?:[jJ]oin|[rR]epeat|map|fill|nCopies|TrimSuffix)$/.test(name) && PLACEHOLDERS.test(node.text))
      return HARMLESS
    if (name === 'map' && args[0]) return this.#cleans.test(args[0].text) ? HARMLESS : this.trace(args[0].child('body'))
    if (PASSES_ON.test(name)) return concat(isData ? [own, ...values] : values)
    // What is looked up in a constant table is one of its constants.
    if (name === 'get' && own && isConstant(own) && own.text) return derived(worst([own, ...values.slice(1)]))
    if (name === 'get' && receiver?.text === 'Paths') return concat(values)
    return own?.input ? INPUT : UNKNOWN
  }

  // A macro's arguments are bare tokens.
  #macro(node: Node): Value {
    if (!/^(?:format|concat|vec|include_str|env)$/.test(node.parts[0]?.text ?? '')) return UNKNOWN
    const groups: Node[][] = [[]]
    for (const token of node.parts.at(-1)?.children.slice(1, -1) ?? []) {
      if (token.type === ',') groups.push([])
      else if (token.named) groups.at(-1)?.push(token)
    }
    const [template = UNKNOWN, ...rest] = groups.map((tokens) => {
      if (tokens.some(({ text }) => this.#cleans.test(text) || TO_NUMBER.test(text))) return HARMLESS
      return tokens.length > 1 ? derived(this.trace(tokens[0])) : this.trace(tokens[0])
    })
    return fill(template, rest, (name) => this.#variable(name, node))
  }

  #variable(text: string, use: Node, name = text, otherwise = UNKNOWN): Value {
    const { writes, parameter } = this.#variables.reaching(text, use)
    const starts = writes
      .filter(({ how, value, call }) => how !== 'append' && (value ?? call))
      .map((write) => this.#written(write))
    const appended = writes.filter(({ how }) => how === 'append').map((write) => this.#written(write))
    if (parameter) starts.push(this.#parameter(parameter))
    const value = concat([
      starts.length > 0
        ? worst(starts)
        : appended.length > 0 && writes.length > appended.length
          ? constant('')
          : otherwise,
      ...appended,
    ])
    const isLocal = parameter !== undefined || writes.some(({ scope }) => scope.parent)
    const trusted = (FIXED_NAME.test(name) && !isLocal && value.text === UNKNOWN.text) || CLEANED_NAME.test(name)
    if (trusted && !value.input && !isConstant(value)) return HARMLESS
    return value.text === UNKNOWN.text && !value.input ? UNKNOWN : value
  }

  #written({ node, value, call, how }: Write): Value {
    if (call) {
      if (FORMATS.test(call.name)) return this.#call(call)
      return /gets$|^re/.test(call.name)
        ? call.name === 'recv' || /stdin/.test(node.text)
          ? INPUT
          : UNKNOWN
        : this.trace(call.args[call.receiver ? 0 : 1])
    }
    if (NUMERIC.test((node.child('type') ?? node.parent?.child('type'))?.text ?? '')) return HARMLESS
    return how === 'part' ? derived(this.trace(value)) : this.trace(value)
  }

  #parameter(parameter: Node): Value {
    if (NUMERIC.test(parameter.child('type')?.text ?? '')) return HARMLESS
    const scope = scopeOf(parameter)
    const call = scope.parent?.parent && callOf(scope.parent.parent)
    if (call?.receiver && /^(?:forEach|map|flatMap)$/.test(call.name)) return derived(this.trace(call.receiver))
    const start = scope.parent?.type === 'decorated_definition' ? scope.parent.start : scope.start
    const handles =
      this.#inputs.handler?.test(scope.source.slice(start, parameter.start)) &&
      !/Depends\(|^self$|FromServices/.test(parameter.text)
    return handles || this.#inputs.parameter?.test(parameter.text) ? INPUT : UNKNOWN
  }
}
