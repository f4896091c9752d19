// Signs that two edits which fit together as text may not fit together in meaning.
import { BRANCHES } from '../segments.ts'
import { type Draft, type Edit, isCosmetic } from '../weave/draft.ts'

import {
  addsBesideRewrite,
  addsToRemoved,
  commentsChangedLine,
  missesSweep,
  repeatsOldStyle,
  repeatsReplaced,
  usesChangedLine,
} from './outdated.ts'
import type { Pairing } from './pairing.ts'
import {
  addsSameSubject,
  addsTheSame,
  editsSameComment,
  insertsEditedLine,
  lowersVersion,
  movesRemoved,
  reusesNumber,
} from './rivals.ts'
import { addsMuch, changesMuch } from './size.ts'

const DOUBTS: [reason: string, applies: (pairing: Pairing) => boolean][] = [
  ['one side added more of what the other replaced', repeatsReplaced],
  ['one side added lines in a style that the other dropped', repeatsOldStyle],
  ['one side made one edit on several lines, and the other added a line without it', missesSweep],
  ['one side added to what the other removed', addsToRemoved],
  ['one side added lines beside what the other rewrote', addsBesideRewrite],
  ['one side added code that uses what the other changed', usesChangedLine],
  ['one side commented on a line that the other changed', commentsChangedLine],
  ['both sides added a line about the same thing', addsSameSubject],
  ['both sides may have made the same change in different ways', addsTheSame],
  ['both sides may have made the same change in different places', insertsEditedLine],
  ['one side moved what the other removed', movesRemoved],
  ['both sides gave a new constant the same number', reusesNumber],
  ['one side lowered a version', lowersVersion],
  ['one side changed a great deal around what the other edited', changesMuch],
  ['one side added a great deal where the other added too', addsMuch],
  ['both sides edited the comments', editsSameComment],
]

/** Why a person should look at these edits together, if one should. */
export function doubtAbout(edits: Edit[], draft: Draft): string | undefined {
  const pairings = BRANCHES.map((branch) => ({
    draft,
    branch,
    own: edits.filter((edit) => edit.branch === branch),
    others: edits.filter((edit) => edit.branch !== branch && !isCosmetic(edit, draft)),
  }))
  return DOUBTS.find(([, applies]) => pairings.some(applies))?.[0]
}
