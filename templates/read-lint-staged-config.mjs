// Loads a lint-staged config that is a program, and writes it to descriptor 3 as JSON.
// A function is called with stand-in file names, to learn where in its commands the files go.
import { writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'

const [path, ...standIns] = process.argv.slice(2)
const { default: config } = await import(pathToFileURL(path).href)

async function plain(task) {
  if (Array.isArray(task)) return Promise.all(task.map(plain))
  if (typeof task !== 'function') return task
  try {
    return { returned: [await task([...standIns])].flat(), takesFiles: task.length > 0 }
  } catch {
    return { returned: [] }
  }
}

const tasks = Object.entries(typeof config === 'function' ? { '*': config } : config)
const entries = await Promise.all(tasks.map(async ([glob, task]) => [glob, await plain(task)]))
writeFileSync(3, JSON.stringify(Object.fromEntries(entries)))
