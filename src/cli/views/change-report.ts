import type {
  Caller,
  ChangedCrossing,
  ChangedFile,
  ChangedSymbol,
  ChangeReport,
  ServiceImpact,
} from '../../codemap/changes/report.ts'
import { isTestPath } from '../../file-kinds.ts'
import { bold, cyan, dim, green, red, yellow } from '../../terminal/colour.ts'
import { pad, stringWidth, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { notCheckedLines } from './dependencies.ts'
import { capped, itemLines, placeText, section } from './sections.ts'
import { testAdviceView } from './test-advice.ts'

const MARKS = {
  added: green('+'),
  changed: yellow('~'),
  signature: yellow('~'),
  renamed: cyan('→'),
  deleted: red('-'),
  removed: red('-'),
}
const UNDER_SYMBOL = '      '

export function changeReportView(report: ChangeReport, since = 'HEAD', all = false): string[] {
  const { files, symbols, untested, services, crossings, notChecked, tests } = report
  if (files.length + tests.fullSuite.length === 0) return wrap(`Nothing changed since ${safe(since)}.`)
  const most = (usual: number): number => (all ? Number.POSITIVE_INFINITY : usual)
  const fileLines = (file: ChangedFile): string[] => {
    const own = symbols.filter(({ path, inTests }) => path === file.path && (all || !inTests))
    const inTests = symbols.filter(({ path }) => path === file.path).length - own.length
    const notes = [
      file.oldPath ? `was ${safe(file.oldPath)}` : file.status !== 'modified' && file.status,
      file.topLevel && file.status === 'modified' && 'top-level code',
      inTests > 0 && `${plural(inTests, 'change')} to tests`,
    ]
    return [
      ...wrap(`${cyan(safe(file.path))}  ${dim(notes.filter(Boolean).join(' · '))}`.trimEnd()),
      ...capped(own, most(15), (symbol) => symbolLines(symbol, most(3))),
    ]
  }
  return [
    ...wrap(bold(`Since ${safe(since)}: ${plural(symbols.length, 'symbol')} in ${plural(files.length, 'file')}`)),
    '',
    ...capped(files, most(30), fileLines),
    ...section('Services', services.flatMap(serviceLines)),
    ...section('Calls between services', capped(crossings, most(10), crossingLines)),
    ...notChecked.flatMap((reason) => notCheckedLines(reason)),
    ...section(
      'No test reaches',
      capped(untested, most(10), (place) => itemLines(placeText(place))),
    ),
    ...testAdviceView(tests, most(5)),
  ]
}

function symbolLines({ change, name, kind, line, was, signature, callers }: ChangedSymbol, most: number): string[] {
  const isGone = change === 'deleted' || change === 'renamed'
  const notes = [kind, change === 'renamed' && `was ${safe(was ?? '')}`, change !== 'deleted' && `line ${line}`]
  // Callers in other code say more than those in tests.
  const places = callers
    .toSorted((a, b) => Number(isTestPath(a.path)) - Number(isTestPath(b.path)))
    .slice(0, most)
    .map(callerText)
  const rest = callers.length > most ? [`and ${callers.length - most} more`] : []
  const lead = `${UNDER_SYMBOL}${isGone ? red('still used at') : dim('used at')} `
  const inOneLine = wrap([places.join(', '), ...rest].join(' '), lead)
  const oneALine = [...places, ...rest].flatMap((place, at) =>
    itemLines(place, at === 0 ? lead : pad('', stringWidth(lead))),
  )
  return [
    ...wrap(`${bold(safe(name))}  ${dim(notes.filter(Boolean).join(' · '))}`, `  ${MARKS[change]} `),
    ...(change === 'signature'
      ? [
          ...wrap(dim(safe(was ?? '')), `${UNDER_SYMBOL}${dim('was')} `),
          ...wrap(safe(signature), `${UNDER_SYMBOL}now `),
        ]
      : []),
    ...(places.length > 0 && inOneLine.length === 1 ? inOneLine : oneALine),
  ]
}

const callerText = ({ path, line, name, evidence }: Caller): string =>
  `${safe(path)}:${line}${name && !isTestPath(path) ? ` (${safe(name)})` : ''}${evidence === 'ambiguous' ? '?' : ''}`

function serviceLines({ name, reason, chain, external }: ServiceImpact): string[] {
  const callees = chain.slice(0, -1).reverse().map(safe).join(', which calls ')
  const why = reason === 'changed' ? 'changed' : `${reason === 'declared' ? 'declared to call' : 'calls'} ${callees}`
  return wrap(`${safe(name)}  ${dim(why + (external ? ' · in another repository' : ''))}`, '  ')
}

function crossingLines({ change, from, to, target, transport, path, line }: ChangedCrossing): string[] {
  const parties = `${from ? safe(from) : dim('no known caller')} → ${to ? safe(to) : yellow('unanswered')}`
  const what = safe([transport, target].filter(Boolean).join(' '))
  return wrap(`${parties}  ${bold(what)}  ${placeText({ path, line })}`, `  ${MARKS[change]} `)
}
