import { appendFileSync, existsSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readText, writeAtomic } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { tryGit } from '../git/run.ts'
import { asJsonFile } from '../text.ts'
import { PERSONAL_CONFIG, REPO_CONFIG } from './locations.ts'
import { configSchema } from './repo-config.schema.ts'

const SCHEMA_FILE = 'config.schema.json'
const EMPTY_CONFIG = { $schema: `./${SCHEMA_FILE}`, policy: {}, jobs: {} }

/** Creates the team's config file unless it exists, and brings the schema beside it up to date. Returns its path. */
export function initRepoConfig(repo: Repo): string {
  const path = join(repo.root, REPO_CONFIG)
  if (!existsSync(path)) writeAtomic(path, asJsonFile(EMPTY_CONFIG))
  const schemaPath = join(dirname(path), SCHEMA_FILE)
  const schema = asJsonFile(configSchema(true))
  if (readText(path)?.includes(SCHEMA_FILE) && readText(schemaPath) !== schema) writeAtomic(schemaPath, schema)
  return path
}

/** Creates the personal config file unless it exists, and has git ignore it. Returns its path. */
export function initPersonalConfig(repo: Repo): string {
  const path = join(repo.root, PERSONAL_CONFIG)
  if (!existsSync(path)) writeAtomic(path, asJsonFile({ policy: {}, jobs: {} }))
  if (tryGit(repo, ['check-ignore', PERSONAL_CONFIG], { env: { GIT_LITERAL_PATHSPECS: undefined } }) === undefined) {
    mkdirSync(join(repo.commonDir, 'info'), { recursive: true })
    appendFileSync(join(repo.commonDir, 'info', 'exclude'), `\n/${PERSONAL_CONFIG}\n`)
  }
  return path
}
