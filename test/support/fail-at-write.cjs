// Preloaded into a server. While the file $FAIL_PLAN holds "N kill" or "N throw", its Nth write from then on does so.
const fs = require('node:fs')

const { writeFileSync } = fs
let writes = 0

for (const name of ['writeFileSync', 'renameSync', 'rmSync', 'chmodSync']) {
  const real = fs[name]
  fs[name] = (path, ...rest) => {
    const plan = fs.existsSync(process.env.FAIL_PLAN) && fs.readFileSync(process.env.FAIL_PLAN, 'utf8').split(' ')
    if (!plan || ++writes !== Number(plan[0])) return real(path, ...rest)
    if (name === 'writeFileSync') writeFileSync(path, rest[0].slice(0, 3), rest[1])
    if (plan[1] === 'kill') process.kill(process.pid, 'SIGKILL')
    writes = 0
    fs.unlinkSync(process.env.FAIL_PLAN)
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' })
  }
}
