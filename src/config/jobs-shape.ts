/** The client-side hooks that can have jobs. */
export const JOB_HOOKS = [
  'pre-commit',
  'prepare-commit-msg',
  'commit-msg',
  'post-commit',
  'pre-merge-commit',
  'post-merge',
  'pre-push',
  'pre-rebase',
  'post-rewrite',
  'post-checkout',
  'applypatch-msg',
  'pre-applypatch',
  'post-applypatch',
  'pre-auto-gc',
  'reference-transaction',
  'sendemail-validate',
] as const

export type JobHook = (typeof JOB_HOOKS)[number]

export const isJobHook = (name: string): name is JobHook => JOB_HOOKS.includes(name as JobHook)

const CHECK_NAMES = [
  'trailing-whitespace',
  'final-newline',
  'line-endings',
  'case-collision',
  'shebang',
  'protected-branch',
  'conventional-commit',
] as const

export type CheckName = (typeof CHECK_NAMES)[number]

export const OPERATIONS = ['merge', 'rebase', 'cherry-pick', 'revert'] as const

type OneOrMore = string | string[]

/** A job as written. Every key is optional, because the personal file may override just one. */
export interface JobConfig {
  run?: string
  check?: CheckName
  include?: OneOrMore
  exclude?: OneOrMore
  filesFrom?: string
  cwd?: string
  env?: Record<string, string | number | boolean>
  fix?: boolean
  after?: OneOrMore
  timeout?: number
  cache?: boolean | string[]
  tags?: OneOrMore
  skip?: boolean
  skipDuring?: (typeof OPERATIONS)[number][]
  skipBranches?: OneOrMore
  onlyBranches?: OneOrMore
  skipIf?: string
  interactive?: boolean
  quiet?: boolean
  hint?: string
  eol?: 'lf' | 'crlf'
  branches?: OneOrMore
}

/** The `jobs` section of a config file: by hook, then by the job's name. */
export type JobsConfig = Partial<Record<JobHook, Record<string, JobConfig>>>

const text = (description: string): object => ({ description, type: 'string', minLength: 1 })
const flag = (description: string): object => ({ description, type: 'boolean' })
const texts = (description: string): object => ({
  description,
  type: ['string', 'array'],
  minLength: 1,
  items: { type: 'string', minLength: 1 },
})

const JOB_KEYS: Record<keyof JobConfig, object> = {
  run: text("A shell command. {files} stands for the matching files; {1}, {2} and {args} for the hook's arguments."),
  check: { description: 'A built-in check, in place of "run".', enum: CHECK_NAMES },
  include: texts('Globs, from "cwd". One with no slash matches at any depth. With no match the job is skipped.'),
  exclude: texts('Globs for files to leave out.'),
  filesFrom: text("A shell command that lists the job's files, in place of the staged or pushed ones."),
  cwd: text('The folder to run in, from the top of the work tree. The job gets only the files inside it.'),
  env: {
    description: 'Variables for the command. $NAME in a value stands for the inherited variable.',
    type: 'object',
    additionalProperties: { type: ['string', 'number', 'boolean'] },
  },
  fix: flag('The job rewrites its files, and pre-commit stages the result. Implied by --write or --fix in "run".'),
  after: texts('Jobs of this hook that must pass first.'),
  timeout: {
    description: 'Seconds after which the job is stopped and fails.',
    type: 'number',
    exclusiveMinimum: 0,
    maximum: 86400,
  },
  cache: {
    description: 'Skip the job when it has passed on the same content. Globs, from the top, name more that it reads.',
    type: ['boolean', 'array'],
    items: { type: 'string', minLength: 1 },
  },
  tags: texts('Further names that CCG_SKIP and `ccg run --job` accept for this job.'),
  skip: flag('Never run this job. Meant for the personal file.'),
  skipDuring: { description: 'Skip while git is in the middle of these.', type: 'array', items: { enum: OPERATIONS } },
  skipBranches: texts('Skip on branches that match these globs.'),
  onlyBranches: texts('Run only on branches that match these globs.'),
  skipIf: text('Skip when this shell command succeeds.'),
  interactive: flag('Run alone, with the terminal as input and output.'),
  quiet: flag("Show the job's output only when it fails."),
  hint: text('Shown when the job fails.'),
  eol: { description: 'For the line-endings check: the ending to require.', enum: ['lf', 'crlf'], default: 'lf' },
  branches: texts('For the protected-branch check: globs for the branches. The default is main and master.'),
}

const hookSchema = {
  type: 'object',
  additionalProperties: { type: 'object', additionalProperties: false, properties: JOB_KEYS },
}

export const jobsSchema = {
  description: "The team's own jobs, by git hook.",
  type: 'object',
  additionalProperties: false,
  properties: Object.fromEntries(
    JOB_HOOKS.map((hook) => [hook, { description: `Jobs for git's ${hook} hook, by name.` }]),
  ),
  // One rule for all hooks keeps the compiled validator, which every commit loads, small.
  allOf: [{ additionalProperties: hookSchema }],
}
