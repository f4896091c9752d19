// One watcher a folder. Node's recursive watch would descend into node_modules, and on Linux it watches every file.
import { randomUUID } from 'node:crypto'
import { type FSWatcher, mkdirSync, readdirSync, rmSync, watch, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { codeOf } from '../errors.ts'
import { type Repo, worktreeState } from '../git/repo.ts'
import { ignoredAmong } from '../git/search.ts'

const MAX_FOLDERS = 20_000
const MARKER_WAIT_MS = 1000

/** Reports that something may have changed in the work tree, the index or HEAD. */
export class WorktreeWatch {
  /** Events cannot be relied on: the file system sends none, or there are too many folders. */
  blind = false
  readonly #repo: Repo
  readonly #changed: () => void
  readonly #folders = new Map<string, FSWatcher>()
  readonly #ofGit: FSWatcher[] = []
  readonly #unread = new Set(['.'])
  readonly #markers = new Map<string, () => void>()

  constructor(repo: Repo, changed: () => void) {
    this.#repo = repo
    this.#changed = changed
    this.#orGoBlind(() => {
      mkdirSync(worktreeState(repo), { recursive: true })
      this.#ofGit.push(this.#watch(repo.gitDir, changed))
      this.#ofGit.push(this.#watch(worktreeState(repo), (_event, name) => this.#markers.get(name)?.()))
    })
  }

  /** Waits for the events of every write made so far. They come in order, so those precede that of a new file. */
  async catchUp(): Promise<void> {
    if (this.blind) return
    const name = `watch-${randomUUID()}`
    const path = worktreeState(this.#repo, name)
    let timer: NodeJS.Timeout | undefined
    await new Promise<void>((resolve) => {
      this.#markers.set(name, resolve)
      // If the process was merely busy, the event is delivered between the timer and the immediate.
      timer = setTimeout(() => setImmediate(() => this.#markers.has(name) && this.close()), MARKER_WAIT_MS)
      this.#orGoBlind(() => {
        writeFileSync(path, '')
        rmSync(path)
      })
    })
    clearTimeout(timer)
    this.#markers.delete(name)
  }

  /** Starts watching the folders that have appeared. One that git ignores counts only if it holds one of `paths`. */
  coverNewFolders(paths: string[]): void {
    this.#orGoBlind(() => {
      let level = [...this.#unread]
      this.#unread.clear()
      while (level.length > 0 && !this.blind) {
        const found = level.flatMap((folder) => this.#enter(folder))
        const holdsFiles = (folder: string): boolean => paths.some((path) => path.startsWith(`${folder}/`))
        const ignored = ignoredAmong(this.#repo, found)
        level = found.filter((folder) => !ignored.has(folder) || holdsFiles(folder))
      }
    })
  }

  close(): void {
    this.blind = true
    for (const watcher of [...this.#folders.values(), ...this.#ofGit]) watcher.close()
    for (const arrived of this.#markers.values()) arrived()
  }

  /** Watches a folder, and gives those in it that are not watched yet. */
  #enter(folder: string): string[] {
    const path = join(this.#repo.root, folder)
    try {
      if (!this.#folders.has(folder)) {
        const watcher = this.#watch(path, (event, name) => this.#notice(folder, event, name))
        if (this.#folders.set(folder, watcher).size > MAX_FOLDERS) this.close()
      }
      const entries = readdirSync(path, { withFileTypes: true })
      if (folder !== '.' && entries.some(({ name }) => name === '.git')) return []
      return entries
        .filter((entry) => entry.isDirectory() && entry.name !== '.git')
        .map(({ name }) => posix.join(folder, name))
        .filter((inner) => !this.#folders.has(inner))
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(codeOf(error) ?? '')) return []
      throw error
    }
  }

  #notice(folder: string, event: string, name: string): void {
    if (name === '.gitignore') for (const each of this.#folders.keys()) this.#unread.add(each)
    if (event === 'rename') {
      this.#unread.add(folder)
      this.#forget(posix.join(folder, name))
    }
    this.#changed()
  }

  // A watcher follows the folder that was moved or deleted, not the one that takes its name.
  #forget(folder: string): void {
    if (!this.#folders.has(folder)) return
    for (const [each, watcher] of this.#folders) {
      if (!`${each}/`.startsWith(`${folder}/`)) continue
      watcher.close()
      this.#folders.delete(each)
    }
  }

  #watch(path: string, listener: (event: string, name: string) => void): FSWatcher {
    const watcher = watch(path, { persistent: false }, (event, name) => listener(event, name ?? ''))
    return watcher.on('error', () => this.close())
  }

  #orGoBlind(action: () => void): void {
    try {
      action()
    } catch {
      this.close()
    }
  }
}
