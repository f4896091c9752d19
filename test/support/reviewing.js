// Scripts for stand-in reviewers, and a guarded repository that talks to them.
import { cli, guardedRepo } from './sandbox.js'
import { standIn } from './stand-in.js'

export const CLEAN = { findings: [] }

export const CART = `export function total(items) {
  let sum = 0
  for (let i = 0; i <= items.length; i++) {
    sum += items[i].price
  }
  return sum
}
`

/** Blocked by a built-in rule. */
export const CONFLICTED = ['<', '=', '>']
  .map((mark) => `${mark.repeat(7)}${mark === '=' ? '' : ' side'}\nf()\n`)
  .join('')

/** The real fault in CART. */
export const offByOne = (changes) => ({
  file: 'cart.js',
  line: 3,
  quote: 'for (let i = 0; i <= items.length; i++) {',
  title: 'The loop reads past the last item',
  detail: 'items[items.length] is undefined, so every call throws. Use <.',
  severity: 'high',
  ...changes,
})

export const found = (...findings) => ({ findings })
export const ruling = (real, changes) => ({ rulings: [{ claim: 1, reason: 'I traced it.', real, ...changes }] })
export const isSynthesis = ({ system }) => system.includes('"rulings"')

/** A script from what each provider answers as a reviewer, and `synthesis`. The rest find nothing. */
export const panel = (answers) => (request) =>
  (isSynthesis(request) ? answers.synthesis : answers[request.provider]) ?? CLEAN

/** A guarded repository whose chosen providers are one stand-in. `cart.js` is staged unless `staged` says otherwise. */
export async function reviewedRepo(script, { providers = ['openai', 'deepseek'], env, files, staged } = {}) {
  const server = await standIn(script)
  const retries = providers.map((name) => [`CCG_${name.replace(/:.*/, '').toUpperCase()}_RETRIES`, '0'])
  const repo = guardedRepo({ files }).with({ ...server.env(...providers), ...Object.fromEntries(retries), ...env })
  repo.stage(staged ?? { 'cart.js': CART })
  const ccg = (...args) => repo.start(process.execPath, [cli, ...args])
  return {
    repo,
    server,
    ccg,
    commit: (extra) => repo.with(extra).start('git', ['commit', '-m', 'Change']),
    review: async (...args) => JSON.parse((await ccg('review', '--json', ...args)).stdout),
    onRecord: () => JSON.parse(repo.read('.git/ccg/last-review.json')).review,
    /** The requests since this was last called. */
    drain: () => server.requests.splice(0),
  }
}
