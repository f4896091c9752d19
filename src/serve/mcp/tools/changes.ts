import { analyseChanges } from '../../../codemap/changes/analyse.ts'
import type { ChangedCrossing, ChangedSymbol, ChangeReport, TestAdvice } from '../../../codemap/changes/report.ts'
import { dependencyDelta } from '../../../codemap/deps/delta.ts'
import { describeServices, type ServiceCall } from '../../../codemap/services/graph.ts'
import { CcgError } from '../../../errors.ts'
import { type Comparison, compare } from '../../../git/comparison.ts'
import { didYouMean } from '../../../nearest.ts'
import { plural } from '../../../text.ts'
import { productFirst } from '../../product.ts'
import { placeLine } from '../code.ts'
import { orElse, PAGE, pageOfLines, titled } from '../page.ts'
import { SCOPE, scopeOf } from '../scope.ts'
import { summaryMarkdown } from '../summary.ts'
import { type Context, reopen, type Tool, tool, WORD } from '../tool.ts'

const MOST_CALLERS = 5
const MOST_SERVICE_CALLS = 3

export const changeTools: Tool[] = [
  tool({
    name: 'changes',
    about:
      'The symbols that the work tree changes against the default branch, their callers, and whether tests reach them.',
    input: { ...SCOPE, ...PAGE },
    async run(args, context) {
      const [{ since }, report] = await analyse(args, context)
      const { files, symbols, services, crossings, notChecked } = report
      const lines = [
        ...files.flatMap(({ path, status, oldPath, topLevel }) => [
          `${path} ${status}${oldPath ? ` from ${oldPath}` : ''}${topLevel ? ', top-level code' : ''}`,
          ...symbols.filter((symbol) => symbol.path === path).map(symbolLine),
        ]),
        ...titled(
          'Services reached',
          services.map(({ name, reason, chain }) => `${name} (${reason}: ${chain.join(' <- ')})`),
        ),
        ...titled('Calls between services', crossings.map(crossingLine)),
        ...titled('Not checked', notChecked),
      ]
      return [
        `Since ${since}: ${plural(symbols.length, 'symbol')} in ${plural(files.length, 'file')}.`,
        ...pageOfLines(lines, args, 80),
      ]
    },
  }),

  tool({
    name: 'test_triggers',
    about:
      'The commands and tests to run for the changes, and the changed functions that no test reaches. Runs nothing.',
    input: { ...SCOPE, ...PAGE },
    async run(args, context) {
      const [, { tests, untested }] = await analyse(args, context)
      const lines = [
        ...adviceLines(tests),
        ...titled('No test reaches', untested.map(placeLine)),
        ...titled(
          'Tests, with their distance from the change',
          tests.selected.map((test) => `${test.distance} ${placeLine(test)}`),
        ),
      ]
      return orElse(pageOfLines(lines, args, 60), 'No test needs to run.')
    },
  }),

  tool({
    name: 'pr_summary',
    about: 'A Markdown summary of the branch for a pull request: symbols, services, dependencies and tests.',
    input: { ...SCOPE },
    async run(args, context) {
      const [comparison, report] = await analyse(args, context)
      return summaryMarkdown(report, await dependencyDelta(comparison.repo, comparison), comparison.since ?? 'HEAD')
    },
  }),

  tool({
    name: 'services',
    about: 'The services and the calls between them. With `service`, every call to and from that one.',
    input: { service: WORD.optional(), ...PAGE },
    async run({ service, ...paging }, context) {
      const { services, externals, edges, unanswered } = await describeServices(
        await reopen(context),
        await context.live.current(),
      )
      const names = [...services, ...externals].map(({ name }) => name)
      if (service && !names.includes(service))
        throw new CcgError('usage', `There is no service ${service}.`, ...didYouMean(service, names))
      const isWanted = (...parties: string[]): boolean => !service || parties.includes(service)
      const lines = [
        ...titled(
          'Services',
          services
            .filter(({ name }) => isWanted(name))
            .map(({ name, globs, files }) => `${name}  ${globs.join(' ')}, ${plural(files, 'file')}`),
        ),
        ...titled(
          'In other repositories',
          externals.map(({ name, notChecked }) => name + (notChecked ? `, not checked: ${notChecked}` : '')),
        ),
        ...edges
          .filter(({ from, to }) => isWanted(from, to))
          .flatMap(({ from, to, declared, calls }) => [
            `${from} -> ${to}: ${plural(calls.length, 'call')}${declared ? ', declared' : ''}`,
            ...productFirst(calls)
              .slice(0, service ? undefined : MOST_SERVICE_CALLS)
              .map((call) => `  ${callLine(call)}`),
          ]),
        ...titled('Unanswered', unanswered.map(callLine)),
      ]
      return orElse(pageOfLines(lines, paging, 80), 'No services were found.')
    },
  }),
]

async function analyse(args: { scope?: string; base?: string }, context: Context): Promise<[Comparison, ChangeReport]> {
  const workspace = await reopen(context)
  const comparison = compare(workspace.repo, scopeOf(args))
  return [comparison, await analyseChanges({ ...workspace, repo: comparison.repo }, comparison)]
}

function symbolLine({ change, kind, name, line, was, signature, callers, tested }: ChangedSymbol): string {
  const places = productFirst(callers)
    .slice(0, MOST_CALLERS)
    .map(({ path, line, evidence }) => `${path}:${line}${evidence === 'ambiguous' ? '?' : ''}`)
  const rest = callers.length > MOST_CALLERS ? ` and ${callers.length - MOST_CALLERS} more` : ''
  const isGone = change === 'deleted' || change === 'renamed'
  return [
    `  ${line} ${change} ${kind} ${name}`,
    was && `was ${was}`,
    change === 'signature' && `now ${signature}`,
    tested && `tested: ${tested}`,
    places.length > 0 && `${isGone ? 'STILL used' : 'used'} at ${places.join(', ')}${rest}`,
  ]
    .filter(Boolean)
    .join('; ')
}

const crossingLine = (crossing: ChangedCrossing): string =>
  `${crossing.change} ${crossing.from ?? 'no known caller'} -> ${crossing.to ?? 'unanswered'}: ${crossing.target} at ${placeLine(crossing)}`

const callLine = (call: ServiceCall): string =>
  `${placeLine(call)} -> ${[call.transport, call.target].filter(Boolean).join(' ')} (${call.evidence})`

const adviceLines = ({ commands, fullSuite, withoutCommand }: TestAdvice): string[] => [
  ...titled(
    'Run',
    commands.map(({ shown }) => shown),
  ),
  ...titled('The full suite is needed', fullSuite),
  ...titled('No runner was found for', withoutCommand),
]
