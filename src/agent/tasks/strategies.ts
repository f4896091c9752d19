// The ten strategies, as data for machine.ts. The first whose `for` matches is chosen.
import type { GateName, Labels } from './task.ts'

/** The files that the agent writes in the task's folder. */
export const DOCUMENTS = ['plan.md', 'before.md', 'after.md'] as const
export type DocumentName = (typeof DOCUMENTS)[number]

/** What must hold before a phase is left. */
export type Need = GateName | DocumentName | 'analysis' | 'approval'

/** Matches when each axis that it names has one of these values. */
export type Match = { [Axis in keyof Labels]?: Labels[Axis][] }

export interface Phase {
  name: string
  /** What the agent is told to do. */
  step: string
  needs?: Need[]
  /** Nothing is edited until this phase is over. */
  beforeEdits?: true
  /** The phase is left out unless one of these matches. */
  onlyFor?: Match[]
}

export interface Strategy {
  for: Match[]
  phases: Phase[]
  readOnly?: true
}

const RISKY: Match = { risk: ['high'] }
const LARGE: Match = { size: ['L', 'XL'] }

const phase = (name: string, step: string, ...needs: Need[]): Phase => ({ name, step, needs })
const onlyFor = (matches: Match[], ...phases: Phase[]): Phase[] => phases.map((one) => ({ ...one, onlyFor: matches }))
const first = (one: Phase): Phase => ({ ...one, beforeEdits: true })

const planning = (content: string): Phase[] => [
  phase('plan', `Write the plan: ${content}.`, 'plan.md'),
  first(phase('approve', 'Show the user the plan, and stop until they approve it.', 'approval')),
]
const analyze = (aim: string): Phase => phase('analyze', `Get outside opinions on ${aim}, and weigh them.`, 'analysis')

const CONTEXT = phase('context', 'Read the code involved, and ask the user what the request leaves open.')
const IMPLEMENT = phase('implement', 'Make the change, with tests.')
const VERIFY = phase('verify', 'Fix what the gates report.', 'change', 'quality', 'security')
const REVIEW = phase('review', 'Fix what the cross-review reports.', 'cross-review')
const CAREFUL_REVIEW = onlyFor([LARGE, RISKY], REVIEW)

export const STRATEGIES: Record<string, Strategy> = {
  'git-action': {
    for: [{ type: ['git-action'] }],
    phases: [
      phase('inspect', 'Look at the status, the branches and the log, and preview the effect with a dry run.'),
      ...onlyFor([RISKY], ...planning('the exact commands, what each discards, and how to get that back')),
      phase('execute', 'Run the commands, and check the result.'),
    ],
  },
  'review-audit': {
    for: [{ type: ['review'] }],
    readOnly: true,
    phases: [
      phase('collect', 'Find what is to be reviewed. For a change, run `ccg review`; for whole files, `ccg sast`.'),
      analyze('its faults'),
      phase('report', 'Check each finding against the code, and give the user one list, worst first.'),
    ],
  },
  'deep-research': {
    for: [{ type: ['research'] }],
    readOnly: true,
    phases: [
      phase('gather', 'Sharpen the question, and read the code and documents that bear on it.'),
      ...onlyFor([{ size: ['M', 'L', 'XL'] }], analyze('the question')),
      phase('report', 'Check each claim against its source, and answer with references and what is still unknown.'),
    ],
  },
  'optimize-measure': {
    for: [{ type: ['performance'] }],
    phases: [
      first(phase('measure', 'Measure before any change, and write down the command and its figures.', 'before.md')),
      analyze('the gains, ranked by benefit over effort'),
      ...onlyFor([LARGE, RISKY], ...planning('the changes in order of benefit, and their files')),
      phase('implement', 'Make the most rewarding change first. Behaviour must stay the same.'),
      phase('compare', 'Run the same measurement, and write down its figures.', 'after.md'),
      VERIFY,
      ...CAREFUL_REVIEW,
    ],
  },
  'refactor-safely': {
    for: [{ type: ['refactor'] }],
    phases: [
      first(phase('baseline', 'Find every caller of what will change. The tests must pass first.', 'baseline')),
      ...onlyFor([{ size: ['M', 'L', 'XL'] }, RISKY], ...planning('small steps that each keep the tests passing')),
      phase('implement', 'Take one step at a time. Behaviour must stay the same.'),
      VERIFY,
      ...CAREFUL_REVIEW,
    ],
  },
  'direct-fix': {
    for: [{ type: ['bugfix'], size: ['S'], risk: ['low', 'medium'] }],
    phases: [phase('locate', 'Find the cause.'), phase('fix', 'Fix it, with a test that failed before.'), VERIFY],
  },
  'debug-investigate': {
    for: [{ type: ['bugfix'] }],
    phases: [
      phase('evidence', 'Reproduce the fault, and collect errors, logs and the recent changes around it.'),
      analyze('the cause'),
      ...planning('the hypotheses in order, the evidence that confirms one, the fix and its test'),
      phase('fix', 'Fix the cause, with a test that failed before.'),
      VERIFY,
      ...CAREFUL_REVIEW,
    ],
  },
  'full-collaborate': {
    for: [LARGE, RISKY],
    phases: [
      CONTEXT,
      analyze('the design'),
      ...planning('two or more options, the one you advise and why, its steps, files and tests'),
      IMPLEMENT,
      VERIFY,
      REVIEW,
    ],
  },
  'quick-implement': { for: [{ size: ['S'] }], phases: [CONTEXT, IMPLEMENT, VERIFY] },
  'guided-develop': {
    for: [{}],
    phases: [CONTEXT, analyze('the approach'), ...planning('the steps, their files and tests'), IMPLEMENT, VERIFY],
  },
}
