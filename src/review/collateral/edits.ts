import { decode } from '../../files.ts'
import { streamBlobs } from '../../git/diff/blobs.ts'
import type { FileDiff } from '../../git/diff.ts'
import type { GitPlace } from '../../git/run.ts'
import { languageOf } from '../../syntax/languages.ts'
import { categorise } from '../categories.ts'
import { type CodeLanguage, isCode, type Masked, mask } from './lexical/mask.ts'

/** One changed source file. A side that lacks it has ''. */
export interface Edit {
  file: FileDiff
  language: CodeLanguage
  text: string
  before: string
  /** Of `text`. */
  masked(): Masked
}

export const LIMIT_MB = 1
const NOT_SOURCE = /^(?:version https:\/\/git-lfs|<\?xml|\ufffd\ufffd)|\0/

/** The source files of a change, those most likely to have been edited by hand first. */
export const sourceFiles = (files: FileDiff[]): FileDiff[] =>
  files
    .filter(({ path, mode, oldMode, blob, binary }) => {
      const regular = (blob ? mode : oldMode).startsWith('100') && oldMode !== '160000'
      return regular && !binary && isCode(languageOf(path)) && categorise(path) !== 'generated'
    })
    .sort((a, b) => b.oldBlobs.length - a.oldBlobs.length || a.added - b.added)

/** Both versions of each file in turn, from one git process; undefined for one that is too large or is not text. */
export async function* readEdits(place: GitPlace, files: FileDiff[]): AsyncGenerator<Edit | undefined> {
  const ids = files.flatMap(({ blob, oldBlobs }) => [blob, oldBlobs[0]].filter((id) => id !== undefined))
  const blobs = streamBlobs(place, ids, LIMIT_MB * 2 ** 20)
  const next = async (id?: string): Promise<string | undefined> => {
    if (!id) return ''
    const { value } = await blobs.next()
    const text = value && decode(value)
    return text === undefined || NOT_SOURCE.test(text) ? undefined : text
  }
  try {
    for (const file of files) {
      const [text, before] = [await next(file.blob), await next(file.oldBlobs[0])]
      yield text === undefined || before === undefined ? undefined : editOf(file, before, text)
    }
  } finally {
    await blobs.return(undefined)
  }
}

export function editOf(file: FileDiff, before: string, text: string): Edit {
  const language = languageOf(file.path) as CodeLanguage
  let masked: Masked | undefined
  return { file, language, text, before, masked: () => (masked ??= mask(text, language)) }
}

/** The lines that the old version did not have anywhere. */
export function addedLines({ text, before }: Edit): string {
  const old = new Set(before.split('\n'))
  return text
    .split('\n')
    .filter((line) => !old.has(line))
    .join('\n')
}
