import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { PERSONAL_CONFIG } from '../config/locations.ts'
import { changeIf, type Step } from './step.ts'
import { editTracked, readBytes, undoTracked } from './tracked-edits.ts'

const KIND = 'personal config'
const ENTRY = `\n# ccg-hooks: your own settings\n/${PERSONAL_CONFIG}\n`
const strip = (content: string): string => content.replace(ENTRY, '')

/** People write that file by hand too, and `git add -A` would hand it to the whole team. */
export const personalConfigStep: Step = {
  install(repo) {
    const file = join(repo.commonDir, 'info', 'exclude')
    const before = readBytes(file) ?? ''
    if (before.split(/\r?\n/).includes(`/${PERSONAL_CONFIG}`)) return []
    editTracked(repo, KIND, file, before + ENTRY, strip)
    return [{ action: 'added', what: `an ignore rule for ${PERSONAL_CONFIG}` }]
  },

  uninstall(repo) {
    if (existsSync(join(repo.root, PERSONAL_CONFIG))) return []
    return changeIf(undoTracked(repo, KIND, strip).length > 0, 'removed', `the ignore rule for ${PERSONAL_CONFIG}`)
  },
}
