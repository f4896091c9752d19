import type { FileFacts } from '../facts.ts'
import { mappedLanguageOf } from '../languages.ts'
import { place } from '../place.ts'
import { extract } from './extract.ts'

/** The facts of one text, skipped definitions included. Undefined when it is not source code, or too slow to parse. */
export async function factsOf(path: string, text: string): Promise<FileFacts | undefined> {
  const language = mappedLanguageOf(path)
  const content = language && (await extract(language, text))
  return content && place(content, path, language)
}
