import type { Severity } from '../../../records/finding.ts'
import type { Node } from '../../extract/tree.ts'
import { callOf, elementsOf, propertyOf } from '../shapes.ts'
import { byArgument, type Judge, type Rule, type Subject, verdictOn } from '../sink.ts'
import { concat, isBuilt, isConstant, type Value } from '../value.ts'

const SHELL = /(?:^|[/\\])(?:(?:ba|z|da|k)?sh|cmd|powershell|pwsh)(?:\.exe)?$/i
const RUN_FLAG = /^(?:-l?c|\/[ck]|-command)(?:\s+|$)/i

const rate = (value: Value): Severity | undefined =>
  isConstant(value) ? undefined : value.input || isBuilt(value) ? 'high' : 'medium'

const command = byArgument(rate)

/** The words of a command line, from lists and from the earlier calls of a chain too. */
function wordsOf({ args, receiver, follow }: Subject): Node[] {
  const all = [...args]
  for (let call = receiver && callOf(receiver); call; call = call.receiver && callOf(call.receiver))
    all.unshift(...call.args)
  return all.flatMap((argument) => elementsOf(follow(argument)) ?? argument)
}

/** A list of arguments is safe, unless its program is a shell that is told to run one of them. */
const argumentList: Judge = (subject) => {
  const words = wordsOf(subject).map(subject.trace)
  const at = words.findIndex(({ text }, index) => RUN_FLAG.test(text) && SHELL.test(words[index - 1]?.text ?? ''))
  const flag = words[at]
  const rest = flag?.text.replace(RUN_FLAG, '')
  const script = flag && rest ? { ...flag, text: rest } : flag && words[at + 1]
  return script && verdictOn(script, rate)
}

const withShellOption: Judge = (subject) => {
  const { args, named, trace, follow } = subject
  const option = named.get('shell') ?? args.map((argument) => propertyOf(follow(argument), /^shell$/)).find(Boolean)
  if (!option || !/^(?:true|True|["'].+)$/.test(option.text)) return argumentList(subject)
  // Node joins the list into the command; Python runs its first element alone.
  if (named.has('shell'))
    return verdictOn(trace(elementsOf(follow(args[0] ?? option))?.[0] ?? args[0] ?? named.get('args')), rate)
  return verdictOn(
    concat(
      args
        .filter((argument) => follow(argument).type !== 'object')
        .slice(0, 2)
        .map(trace),
      ' ',
    ),
    rate,
  )
}

const stringOrList: Judge = (subject) =>
  subject.args[0] && elementsOf(subject.follow(subject.args[0])) ? argumentList(subject) : command(subject)

export const shell: Rule = {
  kind: 'shell-injection',
  cleans: /escape|quote|saniti[sz]|^shlex\.join$|list2cmdline/i,
  sinks: {
    javascript: [
      { on: 'child_process shelljs', names: 'exec execSync', judge: command },
      { on: 'child_process', names: 'spawn spawnSync execFile execFileSync', judge: withShellOption },
      { on: 'execa', names: 'execa execaSync execaCommand execaCommandSync', judge: withShellOption },
    ],
    python: [
      { on: 'os', names: 'system popen', judge: command },
      { on: 'subprocess commands asyncio', names: 'getoutput getstatusoutput create_subprocess_shell', judge: command },
      { on: 'subprocess', names: 'run call check_call check_output Popen', judge: withShellOption },
    ],
    go: [{ on: 'exec', names: 'Command CommandContext', judge: argumentList }],
    rust: [{ names: 'arg args', needs: /\bCommand::new\("[^"]*(?:sh|cmd|shell)\b/, judge: argumentList }],
    java: [
      { names: 'exec', needs: /\bRuntime\b/, judge: stringOrList },
      { names: 'ProcessBuilder command', needs: /ProcessBuilder/, judge: argumentList },
    ],
    csharp: [
      { names: 'Start ProcessStartInfo', needs: /\bProcess/, judge: argumentList },
      {
        names: 'Arguments=',
        judge: byArgument((value, { around }) =>
          RUN_FLAG.test(value.text) && /(?:sh|cmd|shell)(?:\.exe)?"/i.test(around) ? rate(value) : undefined,
        ),
      },
    ],
    c: [
      { on: '. std', names: 'system popen _popen _wsystem', judge: command },
      { on: '.', names: 'execl execlp execle', judge: argumentList },
    ],
  },
}
