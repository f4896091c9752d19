import type { Node } from '../../extract/tree.ts'
import { always, byArgument, type Judge, type Rule, type Subject, type Verdict } from '../sink.ts'
import { fill, isBuilt, isConstant, UNKNOWN, type Value } from '../value.ts'

function overflow({ args, around }: Subject, value: Value, sources: Node[]): Verdict | undefined {
  const compact = around.replace(/\s/g, '')
  // Whoever measured the source has most likely made room for it.
  if (isConstant(value) || sources.some(({ text }) => compact.includes(`len(${text.replace(/\s/g, '')})`)))
    return undefined
  const arrays = [...around.matchAll(/(?:char|wchar_t|CHAR)\s+(\w+)\s*\[/g)].map(([, name]) => name)
  const fixedSize = arrays.includes(args[0]?.text) && !sources.some(({ text }) => arrays.includes(text))
  return { severity: value.input || fixedSize ? 'high' : 'medium', value }
}

const copy: Judge = (subject) => overflow(subject, subject.trace(subject.args[1]), subject.args.slice(1))

const print: Judge = (subject) => {
  const [template = UNKNOWN, ...values] = subject.args.slice(1).map(subject.trace)
  if (!isBuilt(template) && !isConstant(template)) return { severity: template.input ? 'high' : 'medium' }
  // A precision bounds a string.
  const bounded = { ...template, text: template.text.replace(/%-?\d*\.\d+s/g, '%d').replace(/%-?\.\*s/g, '%d%d') }
  return overflow(
    subject,
    fill(bounded, values, () => UNKNOWN),
    subject.args.slice(2),
  )
}

const scan = (index: number): Judge =>
  byArgument(
    ({ text }, { name }) =>
      /%l?[s[]/.test(text.replaceAll('%%', '')) ? (name === 'sscanf' ? 'medium' : 'high') : undefined,
    index,
  )

export const cStrings: Rule = {
  kind: 'unbounded-string',
  sinks: {
    c: [
      { on: '. std', names: 'gets', judge: always('high') },
      { on: '. std', names: 'strcpy strcat stpcpy wcscpy wcscat lstrcpy lstrcat', judge: copy },
      { on: '. std', names: 'sprintf vsprintf', judge: print },
      { on: '. std', names: 'scanf', judge: scan(0) },
      { on: '. std', names: 'fscanf sscanf', judge: scan(1) },
    ],
  },
}
