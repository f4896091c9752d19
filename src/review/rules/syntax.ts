import type { FileDiff } from '../../git/diff.ts'
import type { Rule } from './rule.ts'

const STRUCTURED = /\.(?:jsonc?|ya?ml|toml)$|(?:^|\/)(?:(?:Cargo|poetry|uv|Pipfile|composer|flake)\.lock|Pipfile)$/i

/** JSON, YAML and TOML that no longer parse. */
export const syntax: Rule = {
  name: 'syntax',
  whole: {
    needed: ({ file }) => STRUCTURED.test(file.path) && hasNewContent(file),
    conclude: async (subject, versions) => (await import('./syntax/check.ts')).checkSyntax(subject, versions),
  },
}

const hasNewContent = ({ blob, oldBlobs }: FileDiff): boolean => !oldBlobs.some((old) => old === blob)
