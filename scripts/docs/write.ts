import { join } from 'node:path'
import { writeAtomic } from '../../src/files.ts'
import { packageRoot } from '../../src/package-root.ts'
import { REFERENCE_PAGES } from './reference.ts'

for (const [path, text] of Object.entries(REFERENCE_PAGES)) writeAtomic(join(packageRoot, path), text)
