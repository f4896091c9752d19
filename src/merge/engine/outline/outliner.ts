import { languageOf } from '../../../syntax/languages.ts'
import { profileOf } from '../../../syntax/profiles.ts'
import { lineOutliner } from './from-lines.ts'
import type { Outliner } from './outline.ts'

/** `deadline` is a time on the clock of `performance.now()`; parsing past it throws `TooSlow`. */
export async function outlinerFor(path: string, deadline = Number.POSITIVE_INFINITY): Promise<Outliner> {
  const [language, profile] = [languageOf(path), profileOf(path)]
  if (language) return (await import('./from-tree.ts')).treeOutliner(language, profile, deadline)
  return lineOutliner(profile)
}
