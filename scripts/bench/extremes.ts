// Real hooks and the main commands on input that is far too large, deep or hostile. Needs GNU time.
// Words on the command line choose cases by name. SHOW=1 prints what each step said.
import { cpus } from 'node:os'
import { CONTENTS } from './extremes/contents.ts'
import { HISTORIES } from './extremes/histories.ts'
import { HOSTILE } from './extremes/hostile.ts'
import { HEADING, MEMORY_CAP_MB, startTrial } from './extremes/trial.ts'

const words = process.argv.slice(2)
const cases = Object.entries({ ...CONTENTS, ...HISTORIES, ...HOSTILE }).filter(
  ([name]) => words.length === 0 || words.some((word) => name.includes(word)),
)
console.log(`Extremes (${cpus().length} cores, Node ${process.versions.node}, cap ${MEMORY_CAP_MB} MB)`)
let [steps, faults] = [0, 0]
for (const [name, play] of cases) {
  console.log(`\n${name}\n${HEADING}`)
  const trial = startTrial()
  await play(trial)
  steps += trial.tally.steps
  faults += trial.tally.faults
}
console.log(`\n${steps} steps, ${faults} with a fault`)
if (faults > 0) process.exitCode = 1
