#!/usr/bin/env node
import { useCodeCache } from '../code-cache.ts'
import { codeOf, EXIT, type ExitCode } from '../errors.ts'
import { isRuntimeCopy } from '../package-root.ts'
import { reportError } from './report-error.ts'

// What git calls skips the table of commands, which it has no use for.
async function main(words: string[]): Promise<ExitCode> {
  const [name, ...rest] = words
  if (isRuntimeCopy) useCodeCache()
  if (name === 'hook') return (await import('./hooks/dispatch.ts')).runHook(rest)
  if (name === 'merge-driver') return (await import('./hooks/merge-driver.ts')).run(rest)
  return (await import('./dispatch.ts')).dispatch(words)
}

process.on('uncaughtException', (error) => {
  // A reader that went away, as in `ccg log | head`, changes nothing about the outcome.
  if (codeOf(error) !== 'EPIPE') process.exit(reportError(error))
})

// Stays until `main` settles, so that a promise left hanging can never pass for success.
process.exitCode = EXIT.failed
main(process.argv.slice(2))
  .catch(reportError)
  .then((code) => {
    process.exitCode = code
  })
