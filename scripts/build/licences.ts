import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { slashed } from '../../src/paths.ts'
import { grammarNotices } from './grammar-origins.ts'

/** The licence text of every package that one of these bundled modules came from, and each grammar's origin. */
export function licenceNotices(moduleIds: string[]): string {
  const folders = new Set(moduleIds.flatMap((id) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(slashed(id)) ?? []))
  return [...[...folders].sort().map(notice), ...grammarNotices()].join('\n\n')
}

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
  return `==== ${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`
}
