import { type Language, languageOf } from '../syntax/languages.ts'
import type { Family } from './facts.ts'

const FAMILIES = {
  typescript: 'javascript',
  tsx: 'javascript',
  javascript: 'javascript',
  python: 'python',
} as const satisfies Partial<Record<Language, Family>>

export type MappedLanguage = keyof typeof FAMILIES

/** The language of a source file that the map reads. */
export function mappedLanguageOf(path: string): MappedLanguage | undefined {
  const language = languageOf(path)
  return language && language in FAMILIES ? (language as MappedLanguage) : undefined
}

export function familyOf(path: string): Family | undefined {
  const language = mappedLanguageOf(path)
  return language && FAMILIES[language]
}
