import { isDeepStrictEqual } from 'node:util'
import type { ToolCall } from '../hook/event.ts'
import { isOurs, parseAgentSettings } from '../settings-file.ts'

interface Replacement {
  old_string?: string
  new_string?: string
  replace_all?: boolean
}

const GUARD_VARIABLE = /^(HUSKY$|CCG_|GIT_CONFIG_)/

/** Whether an edit to an agent's settings changes our hooks, or what they obey. One that we cannot replay does. */
export function changesHooks(text: string, { input }: ToolCall): boolean {
  const before = text.replaceAll('\r\n', '\n')
  const edits = (input.edits ?? [input]) as Replacement[]
  const after = typeof input.content === 'string' ? input.content : edits.reduce(replace, before)
  return after === undefined || !isDeepStrictEqual(whatMatters(before), whatMatters(after))
}

function replace(text: string | undefined, { old_string, new_string = '', replace_all }: Replacement) {
  if (old_string === undefined || !text?.includes(old_string)) return undefined
  return text[replace_all ? 'replaceAll' : 'replace'](old_string, () => new_string)
}

// An agent ignores the whole of a file that does not parse.
function whatMatters(text: string): unknown {
  try {
    const { hooks = {}, env = {}, disableAllHooks, hooksConfig } = parseAgentSettings(text)
    const ours = Object.entries(hooks).flatMap(([event, groups]) =>
      [groups]
        .flat()
        .flatMap(({ matcher, hooks }) => hooks?.filter(isOurs).map((hook) => [event, matcher, hook]) ?? []),
    )
    const variables = Object.entries(env).filter(([name]) => GUARD_VARIABLE.test(name))
    return [ours.sort(), variables.sort(), Boolean(disableAllHooks), hooksConfig]
  } catch {
    return whatMatters('')
  }
}
