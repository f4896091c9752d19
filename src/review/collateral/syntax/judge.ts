// No parser is believed alone: any of them may be older than the code. See docs/collateral.md for the table.

import type { Severity } from '../../../records/finding.ts'
import { withinTime } from '../../../text.ts'
import { categorise, isFixture, isSample } from '../../categories.ts'
import type { Fault } from '../../rules/rule.ts'
import type { Problem } from '../../rules/syntax/problem.ts'
import type { Edit } from '../edits.ts'
import { damageIn } from '../lexical/damage.ts'
import type { CodeLanguage } from '../lexical/mask.ts'
import { newSlips } from '../lexical/slips.ts'
import { askOwnParser } from './own-parser.ts'

interface Evidence extends Problem {
  certain: boolean
}

const PLACEHOLDER = /<%|\{%|\{\{-? ?[\w.]+ ?(?:\|[^{}\n]*)?\}\}|(?<![\w@])@[A-Z_]{3,}@|\$\{\w+\}|\$\w+\$/
const TEMPLATE_PATH = /\{\{|(?:^|[/._-])(?:templates?|tmpl|tpl|blueprints?|skeletons?|snippets?)[/.]/i
const RUN_AS_TEST = /[._](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*\.py$|Tests?\.(?:java|cs)$/
/** Valid, or so in a dialect, although parsers that are still in wide use reject it. It is sought on the line at fault. */
const NEWER_SYNTAX: Partial<Record<CodeLanguage, RegExp>> = {
  javascript: /^\s*(?:export (?:default )?)?(?:component|hook) \w|^\s*(?:#|\.pragma |\.import )|\bmatch \(/,
  python: /^\s*lazy (?:import|from) |^\s*except [\w.]+,|[[({]\s*\*.* for |^\s*[%!]\w/,
  go: /^func \(.*\) \w+\[/,
}

/** The syntax error that an edit brings in, if it does. */
export async function newSyntaxError(edit: Edit, env: NodeJS.ProcessEnv): Promise<Fault | undefined> {
  const { text, masked } = edit
  // The markers have a rule of their own.
  if (/^<{7} /m.test(text)) return undefined
  const evidence = await gather(edit, env)
  if (!evidence) return undefined
  const { line, reason } = evidence
  const atFault = text.split('\n')[line - 1] ?? ''
  if (PLACEHOLDER.test(atFault) && PLACEHOLDER.test(masked().code)) return undefined
  const certain = evidence.certain && !NEWER_SYNTAX[edit.language]?.test(atFault)
  return {
    line,
    severity: severityOf(edit, certain),
    title: certain ? 'Syntax error' : 'Possible syntax error',
    detail: certain
      ? `It does not parse: ${reason}. Fix it at or near this line.`
      : `It does not parse here: ${reason}. If this is syntax that the parser does not know yet, nothing need change.`,
    value: atFault.trim(),
  }
}

async function gather(edit: Edit, env: NodeJS.ProcessEnv): Promise<Evidence | undefined> {
  const { language, text, before } = edit
  const own = await askOwnParser(text, language, env)
  if (own && !own.problem) return undefined
  const wasRejected = own && before && (await askOwnParser(before, language, env))?.problem
  const rejection = wasRejected ? undefined : own?.problem
  const damage = withinTime(before + text, () => (damageIn(before, language) ? undefined : damageIn(text, language)))
  if (own && damage) return { ...(rejection ?? damage), certain: true }
  // V8 has rejected it too. Flow outruns both.
  if (rejection && language === 'javascript') return { ...rejection, certain: !text.includes('@flow') }
  if (wasRejected) return undefined

  const { grammarErrors } = await import('./grammar.ts')
  const now = await grammarErrors(text, language)
  if (damage && now.length > 0) return { ...damage, certain: true }
  const old = await grammarErrors(before, language)
  const added = now.length > old.length ? now.filter(({ text }) => !old.some((error) => error.text === text)) : []
  const isAtSlip = slipFinder(edit)
  if (!rejection) return added.filter(isAtSlip).map((error) => ({ ...error, certain: false }))[0]
  // The grammar lets pass what Python's own parser names precisely, and new syntax is only ever "invalid".
  const isConfirmed = added.length > 0 || /indent|tabs|expected ':'/.test(rejection.reason)
  return { ...rejection, certain: isConfirmed && isAtSlip(rejection) }
}

/** Whether a problem is within a line of something that looks like a slip. New syntax seldom does. */
function slipFinder(edit: Edit): (problem: Problem) => boolean {
  const slips = withinTime(edit.before + edit.text, () => [...newSlips(edit)])
  const lines = edit.text.split('\n')
  return ({ line }) => {
    const at = lines.slice(0, line - 1).join('\n').length
    const lineEnd = at + (lines[line - 1]?.length ?? 0) + 2
    return slips.some(([start, end]) => start <= lineEnd && at <= end)
  }
}

// A test's input is often broken on purpose, and an example in the docs is often a fragment.
function severityOf({ file: { path }, before }: Edit, certain: boolean): Severity {
  if (isFixture(path) || TEMPLATE_PATH.test(path)) return before ? 'medium' : 'low'
  const isShown = (isSample(path) && !RUN_AS_TEST.test(path)) || categorise(path) === 'docs'
  if (isShown && !before) return certain ? 'medium' : 'low'
  return certain && !/\.(?:inl|ipp)$/.test(path) ? 'high' : 'medium'
}
