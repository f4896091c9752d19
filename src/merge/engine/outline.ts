import { languageOf } from '../../syntax/languages.ts'
import { profileOf } from '../../syntax/profiles.ts'
import { lineOutline } from './line-outline.ts'
import type { Span } from './spans.ts'

/** The questions that merging asks about the structure of one text. */
export interface Outline {
  /** Where it does not parse. */
  errors(): Span[]
  /** Names defined more than once in a scope that one of the spans touches, with each definition's place. */
  duplicates(near: Span[]): Map<string, Span[]>
  /** Whether the spans are whole elements of one list whose order is free. */
  unordered(spans: Span[]): boolean
  /** Whether the spans are not parts of one expression. */
  apart(spans: Span[]): boolean
}

/** Outlines the versions of one file, each once. */
export interface Outliner {
  of(text: string): Outline
  /** Frees the syntax trees. */
  close(): void
}

/** `deadline` is a time on the clock of `performance.now()`; parsing past it throws `TooSlow`. */
export async function outlinerFor(path: string, deadline = Number.POSITIVE_INFINITY): Promise<Outliner> {
  const [language, profile] = [languageOf(path), profileOf(path)]
  if (language) return (await import('./tree-outline.ts')).treeOutliner(language, profile, deadline)
  return { of: (text) => lineOutline(text, profile), close() {} }
}
