import { posix } from 'node:path'
import { shellQuote } from '../text.ts'

interface LockTool {
  /** Makes the lock file fit its manifest again. */
  regenerate: string
  /** Brings what is installed in line with the lock file. */
  install: string
}

const tool = (regenerate: string, install = regenerate): LockTool => ({ regenerate, install })

const LOCK_TOOLS = new Map(
  Object.entries({
    'package-lock.json': tool('npm install --package-lock-only', 'npm install'),
    'npm-shrinkwrap.json': tool('npm install --package-lock-only', 'npm install'),
    'yarn.lock': tool('yarn install'),
    'pnpm-lock.yaml': tool('pnpm install --lockfile-only', 'pnpm install'),
    'bun.lock': tool('bun install'),
    'bun.lockb': tool('bun install'),
    'deno.lock': tool('deno install'),
    'cargo.lock': tool('cargo update --workspace', 'cargo fetch'),
    'go.sum': tool('go mod tidy', 'go mod download'),
    'go.work.sum': tool('go work sync'),
    'poetry.lock': tool('poetry lock', 'poetry install'),
    'uv.lock': tool('uv lock', 'uv sync'),
    'pdm.lock': tool('pdm lock --update-reuse', 'pdm sync'),
    'pipfile.lock': tool('pipenv lock', 'pipenv sync'),
    'gemfile.lock': tool('bundle lock', 'bundle install'),
    'composer.lock': tool('composer update --minimal-changes', 'composer install'),
    'mix.lock': tool('mix deps.get'),
    'pubspec.lock': tool('dart pub get'),
    'podfile.lock': tool('pod install'),
    'package.resolved': tool('swift package resolve'),
    'packages.lock.json': tool('dotnet restore --force-evaluate', 'dotnet restore'),
    'gradle.lockfile': tool('gradle dependencies --write-locks', 'gradle dependencies'),
    'flake.lock': tool('nix flake lock', 'nix develop'),
    '.terraform.lock.hcl': tool('terraform providers lock', 'terraform init'),
  }),
)

/** The command for a lock file, to be run from the top of the work tree; undefined when its tool is not known. */
export function lockCommand(path: string, purpose: keyof LockTool): string | undefined {
  const { dir, base } = posix.parse(path)
  const command = LOCK_TOOLS.get(base.toLowerCase())?.[purpose]
  return command && dir ? `(cd ${shellQuote(`./${dir}`)} && ${command})` : command
}
