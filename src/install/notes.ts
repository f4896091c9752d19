import { followNotes, unfollowNotes } from '../push/notes/follow.ts'
import { changeIf, type Step } from './step.ts'

/** For a team that shares reviews: plain `git fetch` brings the others' summaries. */
export const notesStep: Step = {
  install: (repo, { settings }) => describe('added', settings ? followNotes({ repo, settings }) : []),
  uninstall: (repo) => describe('removed', unfollowNotes(repo)),
}

const describe = (action: 'added' | 'removed', remotes: string[]) =>
  changeIf(remotes.length > 0, action, `fetching of shared reviews from ${remotes.join(', ')}`)
