import type { Imported } from '../../jobs/import/import.ts'
import type { Source } from '../../jobs/import/sources.ts'
import { bold, dim, green, yellow } from '../../terminal/colour.ts'
import { table, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'

export const toolsOf = (sources: Source[]): string => [...new Set(sources.map(({ tool }) => tool))].join(' and ')

export const importHint = (sources: Source[]): string[] =>
  wrap(`The jobs of ${toolsOf(sources)} stay where they are. To move them over: ccg import`, `${dim('→')} `)

export function importLines({ file, sources, added, notCarried, toRetire }: Imported): string[] {
  const section = (title: string, items: string[]): string[] =>
    items.length === 0
      ? []
      : ['', `${yellow('!')} ${bold(title)}`, ...items.flatMap((item) => wrap(safe(item), '  • '))]
  return [
    added.length > 0
      ? `${green('✔')} Imported ${plural(added.length, 'job')} from ${toolsOf(sources)} into ${file}`
      : `No new job to import from ${toolsOf(sources)}.`,
    ...table(added.map(({ hook, name, run }) => [`  ${dim(hook)}`, safe(name), dim(safe(run))])),
    ...section('Not carried over', notCarried),
    ...section('These jobs run twice until you do this', toRetire),
  ]
}
