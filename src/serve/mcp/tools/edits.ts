import * as z from 'zod'
import { openMap } from '../../../codemap/open.ts'
import { CcgError } from '../../../errors.ts'
import { CHANGE_ID, type StagedChange } from '../../../records/edit.ts'
import { plural } from '../../../text.ts'
import { applyChange, revertChange } from '../../edits/apply.ts'
import { deleteDefinition, insertBeside, replaceDefinition } from '../../edits/definitions.ts'
import { unifiedDiff } from '../../edits/diff.ts'
import { Draft } from '../../edits/draft.ts'
import { HANDLE, type Located, locate } from '../../edits/handles.ts'
import { fromRoot } from '../../edits/paths.ts'
import { renameSymbol } from '../../edits/rename/rename.ts'
import { leftLines, sampleLines } from '../../edits/rename/report.ts'
import { loadChange } from '../../edits/store.ts'
import { replaceText } from '../../edits/text.ts'
import { PAGE, type Paging, pageOfLines } from '../page.ts'
import { type Context, type Tool, tool, WORD } from '../tool.ts'

const handle = z.string().regex(HANDLE, 'expected a handle from find, references or file')
const change = z.string().regex(CHANGE_ID, 'expected the id of a staged change')
const onTopOf = change.optional().describe('Add to this staged change, so that both are applied at once')
const TEXT = z.string().max(1 << 20)
const code = TEXT.regex(/\S/, 'expected code')

export const editTools: Tool[] = [
  tool({
    name: 'edit_rename',
    about:
      'Stage the renaming of a definition, with its uses, imports, re-exports and overrides. ' +
      'Lists every same-named identifier that it leaves, with the reason.',
    input: {
      handle,
      name: WORD,
      also: z
        .array(WORD)
        .max(1000)
        .optional()
        .describe('Left places to rename too: "path:line", or "unsure" for all so marked'),
    },
    async run({ handle, name, also = [] }, { workspace }) {
      // Code that `ccc:skip` hides from answers must still compile.
      const map = await openMap(workspace, 'worktree', { ignoreSkip: true })
      const draft = new Draft(workspace.repo, map)
      const { definition } = await locate(map, handle, (path) => draft.read(path))
      const target = map.definition(definition.id)
      const left = target && (await renameSymbol(draft, target, { name, also }))
      if (!left || (await map.refresh()) !== map) throw new CcgError('failed', 'Files changed meanwhile.', 'Try again.')
      const advice = [...draft.notes]
      draft.notes.push(...leftLines(left, { brief: false }))
      const { id, files } = await draft.stage()
      const unsure = left.some((each) => each.unsure)
        ? ['Check the UNSURE places. If they are this symbol, stage again with `also`.']
        : []
      return [
        `Staged ${id}: ${plural(files.length, 'file')}. edit_show has the whole diff.`,
        ...sampleLines(files),
        ...advice,
        ...unsure,
        ...leftLines(left, { brief: true }),
      ]
    },
  }),

  tool({
    name: 'edit_replace',
    about:
      'Stage new code for a whole definition, `export` and decorators included. Its comment stays unless the code starts with one.',
    input: { handle, code, change: onTopOf },
    run: (args, context) => stageAt(args, context, (draft, target) => replaceDefinition(draft, target, args.code)),
  }),

  tool({
    name: 'edit_delete',
    about: 'Stage the removal of a definition and its comment. Refused while it is used, unless `force`.',
    input: { handle, force: z.boolean().optional(), change: onTopOf },
    run: (args, context) =>
      stageAt(args, context, (draft, target) => deleteDefinition(draft, target, args.force ?? false)),
  }),

  tool({
    name: 'edit_insert',
    about: 'Stage new code before or after a definition, indented like it.',
    input: { handle, position: z.enum(['before', 'after']), code, change: onTopOf },
    run: (args, context) =>
      stageAt(args, context, (draft, target) => insertBeside(draft, target, args.position, args.code)),
  }),

  tool({
    name: 'edit_text',
    about:
      'Stage the replacement of exact text in any file. It must occur once, unless `all`. An empty `old` creates the file.',
    input: { path: WORD, old: TEXT, new: TEXT, all: z.boolean().optional(), change: onTopOf },
    async run({ path, change, ...edit }, { workspace: { repo }, live }) {
      const draft = new Draft(repo, await live.current(), change)
      replaceText(draft, fromRoot(repo, path), edit)
      return stagedLines(await draft.stage())
    },
  }),

  tool({
    name: 'edit_show',
    about: 'The whole diff of a change, and its notes.',
    input: { change, ...PAGE },
    run: async ({ change, ...paging }, { workspace }) => diffPage(loadChange(workspace.repo, change), paging),
  }),

  tool({
    name: 'edit_apply',
    about: 'Write a staged change: all its files, or none if any has changed since.',
    effect: 'writes',
    input: { change },
    run: async ({ change }, { workspace }) => [
      `Applied ${change} to ${plural(applyChange(workspace.repo, change).files.length, 'file')}.`,
    ],
  }),

  tool({
    name: 'edit_revert',
    about: 'Undo an applied change, unless its files have changed since. Drops one that is only staged.',
    effect: 'writes',
    input: { change },
    async run({ change }, { workspace }) {
      const reverted = revertChange(workspace.repo, change)
      return [
        reverted === 'dropped'
          ? `Dropped ${change}, which was not applied.`
          : `Reverted ${change} in ${plural(reverted.files.length, 'file')}.`,
      ]
    },
  }),
]

async function stageAt(
  args: { handle: string; change?: string },
  { workspace, live }: Context,
  edit: (draft: Draft, target: Located) => Promise<void>,
): Promise<string[]> {
  const draft = new Draft(workspace.repo, await live.current(), args.change)
  await edit(draft, await locate(draft.map, args.handle, (path) => draft.read(path)))
  return stagedLines(await draft.stage())
}

const stagedLines = (staged: StagedChange): string[] => [
  `Staged ${staged.id}: ${plural(staged.files.length, 'file')}. edit_apply writes it; edit_show pages the diff.`,
  ...diffPage(staged, {}),
]

const diffPage = ({ files, notes }: StagedChange, paging: Paging): string[] =>
  pageOfLines([...notes, ...files.flatMap(unifiedDiff)], paging)
