import type { Span } from '../spans.ts'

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

/** The time limit passed while a text was being parsed. */
export class TooSlow extends Error {}
