import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Workspace } from '../config/load.ts'
import type { Review } from '../records/review.ts'
import { reviewMarkdown } from './markdown.ts'

// Git looks through the folder at every status, and the ledger has them all.
const REPORTS_KEPT = 500
const REPORT_NAME = /^review-\d{8}T\d{6}-[0-9a-f]+\.md$/

/** Writes the review's Markdown report into a folder that tells git to ignore it. */
export function writeReport({ repo, settings }: Workspace, review: Review): void {
  const folder = resolve(repo.root, settings.get('CCG_REPORT_DIR'))
  // A repository could commit the default folder as a link to anywhere.
  const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false
  if (settings.source('CCG_REPORT_DIR') === 'default' && [folder, dirname(folder)].some(isLink)) {
    throw new Error(`${folder} is behind a symbolic link`)
  }
  mkdirSync(folder, { recursive: true })
  const ignore = join(folder, '.gitignore')
  if (!existsSync(ignore)) writeFileSync(ignore, '/.gitignore\n/review-*.md\n', { flag: 'wx' })
  const time = review.ts.replace(/[-:]|\..*/g, '')
  writeFileSync(join(folder, `review-${time}-${review.id}.md`), reviewMarkdown(review))

  const reports = readdirSync(folder).filter((name) => REPORT_NAME.test(name))
  for (const old of reports.sort().slice(0, -REPORTS_KEPT)) rmSync(join(folder, old), { force: true })
}
