// What kind of work a request asks for. Its verbs say most; symptoms, questions and wishes decide the rest.
import type { Labels } from '../task.ts'
import * as phrases from './phrases.ts'
import { type Judged, quote } from './sign.ts'
import { type Asked, askedIn, type Intent } from './verbs.ts'

type Type = Labels['type']
type Finder = (...intents: Intent[]) => Asked | undefined
/** A type, and the words that speak for it, if any do. */
type Candidate = [Type, words: string | false | undefined]

const RESHAPING = /^(?:move|replace|swap|convert|merge|combine|switch|turn|use|改成|换成)$/

/** `text` is in lower case. */
export function typeOf(text: string): Judged<Type> {
  const asked = askedIn(text)
  const find: Finder = (...intents) => asked.find(({ intent }) => intents.includes(intent))
  const [value, words] = [...withoutEdits(text, find), ...withEdits(text, find)].find(([, said]) => said) ?? []
  if (value && words) return { value, reason: `says ${quote(words)}` }
  return phrases.STATEMENT(text)
    ? { value: 'bugfix', reason: 'describes what happens, and asks for nothing new' }
    : { value: 'feature', reason: 'nothing points to another kind' }
}

// These hold only when no clause asks for a change: "review it and fix what you find" is a fix.
function withoutEdits(text: string, find: Finder): Candidate[] {
  const [git, review, research] = [find('git-action'), find('review'), find('research')]
  const handsOff = phrases.HANDS_OFF(text)
  if (handsOff) return [[review ? 'review' : 'research', handsOff]]
  if (find('bugfix', 'refactor', 'performance', 'feature')) return []
  if (find('vague')) return [['git-action', phrases.GIT_STATE(text)]]

  const trouble = phrases.SYMPTOM(text) ?? phrases.SLOWNESS(text)
  // To ask why something fails is to ask for the fault to be found.
  const diagnoses = trouble && phrases.ASKS_CAUSE(text)
  const question = !trouble && !phrases.WISH(text) && (phrases.CURIOSITY(text) ?? /[?？]\s*$/.exec(text)?.[0])
  return [
    ['git-action', find('git-action', 'research') === git && git?.words],
    ['review', review?.words ?? (!(trouble && research) && phrases.OPINION(text))],
    ['research', !diagnoses && (research?.words ?? question)],
    ['git-action', !trouble && phrases.GIT_STATE(text)],
  ]
}

function withEdits(text: string, find: Finder): Candidate[] {
  const [firm, vague] = [find('bugfix', 'refactor', 'feature'), find('vague')]
  // "Add a page for crashes" is a feature, while "it crashes, so add a check" is a fix.
  const before = firm?.intent === 'feature' ? text.slice(0, text.indexOf(firm.clause)) : ''
  return [
    ['performance', find('performance')?.words ?? (firm?.intent !== 'refactor' && phrases.SLOWNESS(text))],
    ['bugfix', phrases.SYMPTOM(before) ?? (firm?.intent === 'bugfix' && firm.words)],
    ['refactor', firm?.intent === 'refactor' ? firm.words : phrases.TIDINESS(text)],
    ['feature', firm?.words],
    ['bugfix', phrases.SYMPTOM(text)],
    ['refactor', vague && RESHAPING.test(vague.words) && phrases.CODE_ITSELF(text) && vague.words],
    ['feature', vague?.words ?? phrases.WISH(text)],
  ]
}
