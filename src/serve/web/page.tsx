import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ComponentChildren } from 'preact'
import { renderToString } from 'preact-render-to-string'
import type { Insights } from '../../codemap/insights/insights.ts'
import type { Repo } from '../../git/repo.ts'
import { packageRoot } from '../../package-root.ts'
import { InsightsReport } from '../browser/insights/report.tsx'
import { repoName } from './site.ts'

/** A file that the build made for the browser. */
export const readAsset = (name: string): string => readFileSync(join(packageRoot, 'dist', 'web', name), 'utf8')

export const appPage = (): string =>
  page(
    <>
      <title>ccg</title>
      <link rel="icon" href="/icon.svg" />
      <link rel="stylesheet" href="/app.css" />
      <script defer src="/app.js" />
    </>,
  )

/** The Insights view as one file that has no script and loads nothing. */
export function insightsPage(repo: Repo, insights: Insights): string {
  const name = repoName(repo)
  const styles = readAsset('app.css')
  const policy = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(styles).digest('base64')}'`
  return page(
    <>
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <title>{`Insights · ${name}`}</title>
      <style dangerouslySetInnerHTML={{ __html: styles }} />
    </>,
    <main>
      <InsightsReport title={`Insights into ${name}`} insights={insights} />
    </main>,
  )
}

const page = (head: ComponentChildren, body?: ComponentChildren): string =>
  `<!doctype html>${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {head}
      </head>
      <body>{body}</body>
    </html>,
  )}\n`
