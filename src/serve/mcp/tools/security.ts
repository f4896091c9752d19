import { audit } from '../../../codemap/deps/audit.ts'
import { dependencyDelta } from '../../../codemap/deps/delta.ts'
import { CcgError } from '../../../errors.ts'
import { compare, compareOrAll } from '../../../git/comparison.ts'
import { tally } from '../../../push/wording.ts'
import type { Vulnerability } from '../../../records/dependencies.ts'
import { scanCode } from '../../../review/scan-code.ts'
import { selfCommand } from '../../../self-command.ts'
import { plural } from '../../../text.ts'
import { fromRoot } from '../../edits/paths.ts'
import { PAGE, page, titled, underPath } from '../page.ts'
import { SCOPE, scopeOf } from '../scope.ts'
import { dependencyLine } from '../summary.ts'
import { FOLDER, reopen, type Tool, tool } from '../tool.ts'
import { findingLines } from './reviews.ts'

export const securityTools: Tool[] = [
  tool({
    name: 'security',
    about:
      'Scan the source for injection, unsafe deserialisation, weak crypto and the like. With a scope or base, only what is new.',
    input: { path: FOLDER, ...SCOPE, ...PAGE },
    async run(args, context) {
      const workspace = await reopen(context)
      const paths = args.path === undefined ? [] : [fromRoot(workspace.repo, args.path)]
      const { files, findings, dismissed, skipped } = await scanCode(workspace, { scope: scopeOf(args), paths })
      return [
        `${plural(findings.length, 'finding')} in ${plural(files, 'source file')}; ${dismissed.length} dismissed.`,
        ...page(findings, args, 20, findingLines),
        ...titled('Files not checked', tally(skipped.map(({ reason }) => reason))),
      ]
    },
  }),

  tool({
    name: 'deps',
    about: 'The locked dependencies that the work tree adds, removes or moves, against the default branch.',
    input: { ...SCOPE, ...PAGE },
    async run(args, { workspace }) {
      const comparison = compare(workspace.repo, scopeOf(args))
      const { changes, notChecked } = await dependencyDelta(comparison.repo, comparison)
      return [
        `Since ${comparison.since}: ${plural(changes.length, 'dependency change')}.`,
        ...page(
          changes.map((change) => ({ ...change, path: change.file })),
          args,
          50,
          underPath((change) => dependencyLine(change)),
        ),
        ...titled(
          'Not checked',
          notChecked.map(({ file, reason }) => `${file}: ${reason}`),
        ),
      ]
    },
  }),

  tool({
    name: 'vulnerabilities',
    about:
      'Look up the locked dependencies in OSV, if the user allows it. With a scope or base, only the new versions.',
    effect: 'sends',
    input: { ...SCOPE, ...PAGE },
    async run(args, context) {
      const workspace = await reopen(context)
      if (!workspace.settings.get('CCG_AUDIT_BY_AGENTS')) {
        throw new CcgError(
          'blocked',
          'Not checked: this sends package names and versions to OSV, which the user has not allowed.',
          `Ask the user to run: ${selfCommand()} config set CCG_AUDIT_BY_AGENTS on`,
        )
      }
      const { status, checked, vulnerabilities, ignored, leftOut, notChecked } = await audit(
        workspace,
        compareOrAll(workspace.repo, scopeOf(args)),
      )
      return [
        `${status}: ${plural(vulnerabilities.length, 'vulnerability', 'vulnerabilities')} in ${plural(checked, 'package version')}; ${ignored} ignored.`,
        ...page(vulnerabilities, args, 30, vulnerabilityLine),
        ...titled('Left out', tally(leftOut.map(({ reason }) => reason))),
        ...titled('Not checked', notChecked),
      ]
    },
  }),
]

const vulnerabilityLine = ({ severity, id, name, version, direct, fixed, summary }: Vulnerability): string =>
  `${severity} ${id} ${name} ${version} (${direct ? 'direct' : 'transitive'}, ${fixed ? `fixed in ${fixed}` : 'no fix'}): ${summary}`
