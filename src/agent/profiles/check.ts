import { CcgError } from '../../errors.ts'
import { fail, ok, type Result, warn } from '../../install/doctor/result.ts'
import { probe } from '../../providers/probe.ts'
import { PROVIDERS } from '../../providers/table.ts'
import { resolveProfile, type User } from './resolve.ts'

/** Resolves a profile as a launch does, then asks its endpoint as Claude Code would. */
export async function checkProfile(user: User, name: string): Promise<Result> {
  try {
    return await askEndpoint(resolveProfile(user, name).env)
  } catch (error) {
    if (!(error instanceof CcgError)) throw error
    return fail(error.message, error.hints.join('; '))
  }
}

async function askEndpoint(env: NodeJS.ProcessEnv): Promise<Result> {
  const { ANTHROPIC_AUTH_TOKEN: token, ANTHROPIC_API_KEY: key, ANTHROPIC_CUSTOM_HEADERS: custom = '' } = env
  if (!token && !key) {
    return warn('Not tried: it has no token, and relies on a login or a helper.', 'Start it to see: ccg agent PROFILE')
  }
  const url = new URL(env.ANTHROPIC_BASE_URL || PROVIDERS.claude.baseUrl)
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(key && { 'x-api-key': key }),
    ...Object.fromEntries(Array.from(custom.matchAll(/^([\w-]+):\s*(.+)/gm), (match) => match.slice(1))),
  }
  // Claude Code keeps a suffix such as [1m] to itself.
  const model = (env.ANTHROPIC_MODEL || env.ANTHROPIC_DEFAULT_SONNET_MODEL)?.replace(/\[\w+\]$/, '')
  const problem = await probe({ url, headers, model })
  if (!problem) return ok(model ? `${model} answers at ${url.host}` : `${url.host} lists its models; none is set`)
  const doubled = /\/v1\/*$/.test(url.pathname)
  const fix = doubled ? 'Take /v1 off the base URL: Claude Code adds it.' : 'Check its base URL, token and model.'
  return fail(`${url.host}: ${problem}`, fix)
}
