import type { ServiceCall, ServiceEdge, ServiceGraph } from '../../codemap/services/graph.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { table, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { asTyped } from '../as-typed.ts'
import { notCheckedLines } from './dependencies.ts'
import { capped, placeText, section } from './sections.ts'

export function servicesView({ file, services, externals, edges, unanswered }: ServiceGraph, most: number): string[] {
  const rows = [
    ...services.map(({ name, files, globs }) => [`  ${safe(name)}`, plural(files, 'file'), dim(safe(globs.join(' ')))]),
    ...externals.map(({ name }) => [`  ${safe(name)}`, 'external']),
  ]
  return [
    ...section(
      file ? 'Services' : 'Services, inferred from packages',
      capped(table(rows), most, (line) => [line]),
    ),
    ...section('Calls between services', capped(edges, most, edgeLines)),
    ...section('Calls that nobody is known to serve', capped(unanswered, most, unansweredLines)),
    ...externals.flatMap(({ name, notChecked }) =>
      notChecked ? notCheckedLines(`${name}: ${asTyped(notChecked)}`) : [],
    ),
  ]
}

function edgeLines({ from, to, declared, calls }: ServiceEdge): string[] {
  const notes = [declared && 'declared', calls.length > 0 && plural(calls.length, 'place')]
  return wrap(`${safe(from)} → ${safe(to)}  ${dim(notes.filter(Boolean).join(' · '))}`, '  ')
}

const unansweredLines = (call: ServiceCall): string[] => wrap(`${bold(safe(call.target))}  ${placeText(call)}`, '  ')
