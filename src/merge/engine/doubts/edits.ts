// Signs that two edits which fit together as text may not fit together in meaning.
import { BRANCHES } from '../segments.ts'
import { type Draft, type Edit, isCosmetic } from '../weave/draft.ts'

import {
  addsBesideDeletion,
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
  addsSameTitle,
  addsTheSame,
  editsSameComment,
  insertsEditedLine,
  lowersVersion,
  movesRemoved,
  raisesPartOfVersion,
  reusesNumber,
  shiftsNumbers,
} from './rivals.ts'
import { ADDS_MUCH, addsMuch, changesMuch } from './size.ts'

type Doubts = [reason: string, applies: (pairing: Pairing) => boolean][]

const IN_MEANING: Doubts = [
  ['one side added more of what the other replaced', repeatsReplaced],
  ['one side added lines in a style that the other dropped', repeatsOldStyle],
  ['one side made one edit on several lines, and the other added a line without it', missesSweep],
  ['one side added to what the other removed', addsToRemoved],
  ['one side added code that uses what the other changed', usesChangedLine],
  ['one side commented on a line that the other changed', commentsChangedLine],
  ['both sides added a line about the same thing', addsSameSubject],
  ['both sides may have made the same change in different ways', addsTheSame],
  ['both sides may have made the same change in different places', insertsEditedLine],
  ['one side moved what the other removed', movesRemoved],
  ['both sides gave a new constant the same number', reusesNumber],
  ['each side raised another part of one version', raisesPartOfVersion],
  ['both sides changed one row of numbers', shiftsNumbers],
  ['both sides added a section with the same title', addsSameTitle],
  ['one side lowered a version', lowersVersion],
  [ADDS_MUCH, addsMuch],
  ['both sides edited the comments', editsSameComment],
]

const FROM_NEARNESS: Doubts = [
  ['one side added lines beside what the other rewrote', addsBesideRewrite],
  ['one side added lines beside what the other removed', addsBesideDeletion],
  ['one side changed a great deal around what the other edited', changesMuch],
]

/** Why a person should look at these edits together, if one should. */
export const doubtAbout = (edits: Edit[], draft: Draft): string | undefined => firstOf(IN_MEANING, edits, draft)

/** The same for edits that only lie close together, which says nothing about a whole new definition. */
export const doubtFromNearness = (edits: Edit[], draft: Draft): string | undefined =>
  firstOf(FROM_NEARNESS, edits, draft)

function firstOf(doubts: Doubts, edits: Edit[], draft: Draft): string | undefined {
  const pairings = BRANCHES.map((branch) => ({
    draft,
    branch,
    own: edits.filter((edit) => edit.branch === branch),
    others: edits.filter((edit) => edit.branch !== branch && !isCosmetic(edit, draft)),
  }))
  return doubts.find(([, applies]) => pairings.some(applies))?.[0]
}
