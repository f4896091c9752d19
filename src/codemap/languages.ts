import { type Language, languageOf } from '../syntax/languages.ts'
import type { Family } from './facts.ts'
import { memo } from './resolve/project.ts'

const FAMILIES = {
  typescript: 'javascript',
  tsx: 'javascript',
  javascript: 'javascript',
  python: 'python',
  go: 'go',
  rust: 'rust',
  java: 'java',
  c: 'c',
  cpp: 'c',
  c_sharp: 'csharp',
  zig: 'zig',
  proto: 'proto',
} as const satisfies Partial<Record<Language, Family>>

export type MappedLanguage = keyof typeof FAMILIES

/** The language of a source file that the map reads. */
export const mappedLanguageOf = (path: string): MappedLanguage | undefined =>
  byExtension(path.slice(path.lastIndexOf('.')))

const byExtension = memo((extension: string): MappedLanguage | undefined => {
  const language = languageOf(extension)
  return language && language in FAMILIES ? (language as MappedLanguage) : undefined
})

export function familyOf(path: string): Family | undefined {
  const language = mappedLanguageOf(path)
  return language && FAMILIES[language]
}

/** What a type's constructor is called, where the language has them. */
export function constructorName(family: Family, type: string): string | undefined {
  const names: Partial<Record<Family, string>> = {
    javascript: 'constructor',
    python: '__init__',
    java: type,
    csharp: type,
    c: type,
  }
  return names[family]
}
