import type { Rule } from './rule.ts'

export const hugeFile: Rule = {
  name: 'huge-file',
  conclude({ file, settings }) {
    const megabytes = file.growth / 2 ** 20
    const limit = settings.get('CCG_MAX_FILE_MB')
    if (megabytes <= limit / 10) return []
    return [
      {
        line: 1,
        severity: megabytes > limit ? 'high' : 'medium',
        title: `Huge file (adds ${Number(megabytes.toPrecision(3))} MB)`,
        detail: 'Every clone will carry it for ever. Use Git LFS, ignore the file, or raise CCG_MAX_FILE_MB.',
        value: file.blob ?? '',
      },
    ]
  },
}
