import { execa } from 'execa'
import { CcgError } from '../errors.ts'
import { type GitPlace, git } from '../git/run.ts'

/** Opens a file in the editor that git would use, and waits for it to close. */
export async function openEditor(place: GitPlace, path: string): Promise<void> {
  const editor = git(place, ['var', 'GIT_EDITOR'])
  // The setting is a shell command, as it is for git; the path is only ever an argument.
  const { failed } = await execa('sh', ['-c', `${editor} "$@"`, editor, path], { stdio: 'inherit', reject: false })
  if (failed) throw new CcgError('failed', `The editor (${editor}) failed.`, 'Choose one with: git config core.editor')
}
