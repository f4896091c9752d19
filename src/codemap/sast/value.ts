/** What is known of a string. */
export interface Value {
  /** Its constant parts, with a HOLE for each part that is not known. */
  text: string
  /** Some of it comes from a request, or from other input that an outsider writes. */
  input: boolean
}

const HOLE = '\0'
const LONGEST = 4000

export const constant = (text: string): Value => ({ text, input: false })
export const UNKNOWN = constant(HOLE)
export const INPUT: Value = { text: HOLE, input: true }
/** A number, or something escaped: not known, and harmless. */
export const HARMLESS = constant('0')

export const isConstant = ({ text }: Value): boolean => !text.includes(HOLE)

/** Whether constant text and something unknown were put together. */
export const isBuilt = (value: Value): boolean => !isConstant(value) && /[^\0\s]/.test(value.text)

export function concat(values: Value[], between = ''): Value {
  const text = values.map((value) => value.text).join(between)
  const rest = text.length > LONGEST && text.includes(HOLE, LONGEST) ? HOLE : ''
  return { text: text.slice(0, LONGEST) + rest, input: values.some(({ input }) => input) }
}

const danger = (value: Value): number => 4 * Number(value.input) + Number(isBuilt(value)) + Number(!isConstant(value))

/** The most dangerous of the values that an expression may have. */
export const worst = (values: Value[]): Value =>
  values.reduce((a, b) => (danger(b) > danger(a) ? b : a), values[0] ?? UNKNOWN)

/** Something worked out from a value, whose text is lost. */
export const derived = (value: Value): Value => (value.input ? INPUT : isConstant(value) ? HARMLESS : UNKNOWN)

const PLACEHOLDER = /%%|\{\{|\}\}|%(?:\((\w+)\))?[-+#\d.*]*[lhzjt]{0,2}([a-zA-Z])|\{(\w*)[^{}]*\}/g

/** A printf, `str.format` or `format!` template with its arguments put in. */
export function fill(template: Value, args: Value[], named: (name: string) => Value): Value {
  let next = 0
  let { input } = template
  const text = template.text.replace(PLACEHOLDER, (whole, key?: string, verb?: string, field?: string) => {
    if (verb === undefined && field === undefined) return whole
    const name = key ?? field ?? ''
    const value = /^\D/.test(name) ? named(name) : (args[name ? Number(name) : next++] ?? worst(args))
    if (verb && /[diufgxXocp]/.test(verb)) return HARMLESS.text
    input ||= value.input
    return value.text
  })
  return concat([{ text, input }, ...(isConstant(template) ? [] : args.slice(next).map(derived))])
}
