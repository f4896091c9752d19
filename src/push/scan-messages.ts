import type { Workspace } from '../config/load.ts'
import { decode } from '../files.ts'
import { streamBlobs } from '../git/diff/blobs.ts'
import type { CommitFinding } from '../records/push.ts'
import { asFinding } from '../review/rules/rule.ts'
import { secret, secretsInMessage } from '../review/rules/secret.ts'

/** The secrets in the messages of these commits (newest first) and annotated tags. */
export async function scanMessages({ repo, settings }: Workspace, ids: string[]): Promise<CommitFinding[]> {
  if (ids.length === 0 || settings.get('CCG_RULES_OFF').includes(secret.name)) return []
  const findings = new Map<string, CommitFinding>()
  let at = 0
  for await (const object of streamBlobs(repo, ids, Number.POSITIVE_INFINITY)) {
    const commit = ids[at++] as string
    const text = decode(object as Buffer)
    const place = text.startsWith('object ') ? 'tag message' : 'commit message'
    for (const fault of secretsInMessage(text.slice(text.indexOf('\n\n') + 2))) {
      const finding = asFinding(secret, place, fault)
      findings.set(finding.id, { ...finding, commit })
    }
  }
  return [...findings.values()]
}
