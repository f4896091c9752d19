// Sinks that run what they are given: as source, or as a serialised object.
import { always, byArgument, type Judge, type Rule, unless, when } from '../sink.ts'
import { isBuilt, isConstant } from '../value.ts'

const code = (index = 0): Judge => byArgument((value) => (isConstant(value) ? undefined : 'high'), index)
// These exist to run generated code or a script of the project's own.
const generated = (index = 0): Judge =>
  byArgument((value) => (isConstant(value) ? undefined : value.input ? 'high' : 'medium'), index)
const fromInput = byArgument((value) => (value.input ? 'high' : undefined))
const template = byArgument((value) => (value.input ? 'high' : isBuilt(value) ? 'medium' : undefined))
// Reading a script, compiling first or giving a namespace shows that running code is the purpose.
const pythonCode: Judge = (subject) =>
  (subject.args.length > 1 || /\.read\w*\(|\bcompile\(/.test(subject.node.text) ? generated() : code())(subject)

export const evaluation: Rule = {
  kind: 'eval',
  cleans: /^JSON\.stringify$|^repr$/,
  sinks: {
    javascript: [
      { on: '. window globalThis global', names: 'eval', judge: code() },
      { on: '.', names: 'Function', judge: generated(-1) },
      { on: 'vm', names: 'runInThisContext runInNewContext runInContext compileFunction Script', judge: generated() },
      { on: 'mathjs', names: 'eval', judge: fromInput },
      {
        on: '. window',
        names: 'setTimeout setInterval',
        needs: /set(?:Timeout|Interval)\(\s*["'`]/,
        judge: when(/^[\w.]+\(\s*["'`]/, code()),
      },
    ],
    python: [
      { on: '. builtins', names: 'eval exec', judge: pythonCode },
      { on: 'flask', names: 'render_template_string', judge: template },
      { on: 'jinja2', names: 'Template', judge: fromInput },
    ],
    java: [
      { names: 'eval', needs: /ScriptEngine/, judge: code() },
      { names: 'evaluate', needs: /GroovyShell/, judge: code() },
      { names: 'parseExpression', needs: /SpelExpressionParser/, judge: generated() },
    ],
    csharp: [{ on: 'CSharpScript', names: 'EvaluateAsync RunAsync', judge: code() }],
  },
}

// A program often loads what it saved itself, so only input makes this certain.
const loaded = byArgument((value, { args }) => {
  if (isConstant(value) || /^[\w.]*dumps\(/.test(args[0]?.text ?? '')) return undefined
  return value.input ? 'high' : 'medium'
})

export const deserialisation: Rule = {
  kind: 'deserialisation',
  sinks: {
    javascript: [
      {
        on: 'node-serialize serialize-to-js funcster',
        names: 'unserialize deserialize deepDeserialize',
        judge: code(),
      },
    ],
    python: [
      { on: 'pickle cPickle _pickle dill cloudpickle marshal', names: 'load loads Unpickler', judge: loaded },
      { on: 'jsonpickle', names: 'decode', judge: loaded },
      {
        on: 'yaml',
        names: 'load load_all',
        judge: unless(/(?:Safe|Base)\w*Loader/, (subject) =>
          (/Full|Loader\s*=\s*(?!yaml\.|C?(?:Unsafe)?Loader)/.test(subject.node.text) ? loaded : code())(subject),
        ),
      },
      { on: 'yaml', names: 'unsafe_load unsafe_load_all', judge: code() },
      { on: 'torch numpy', names: 'load', judge: when(/weights_only\s*=\s*False|allow_pickle\s*=\s*True/, loaded) },
    ],
    java: [
      {
        names: 'ObjectInputStream XMLDecoder',
        judge: (subject) => (/ObjectInputFilter/.test(subject.around) ? undefined : loaded(subject)),
      },
      { names: 'fromXML', needs: /XStream/, judge: loaded },
      { names: 'enableDefaultTyping', judge: always('medium') },
    ],
    csharp: [
      {
        names: 'BinaryFormatter SoapFormatter NetDataContractSerializer LosFormatter',
        judge: (subject) => (/Deserialize|ReadObject/.test(subject.around) ? { severity: 'high' } : undefined),
      },
      { names: 'TypeNameHandling=', judge: when(/\.(?:All|Auto|Objects|Arrays)\b/, always('medium')) },
    ],
  },
}
