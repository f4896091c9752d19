import { openMap } from '../../src/codemap/open.ts'
import { workspaceWith } from './model-call.js'
import { createRepo } from './sandbox.js'

/** A repository with these files committed, and its map. */
export async function mapOf(files, { tree = 'HEAD', env = {}, ...options } = {}) {
  const workspace = await workspaceWith(env, createRepo({ files }))
  return { workspace, folder: workspace.folder, map: await openMap(workspace, tree, options) }
}

/** The ids of what a file calls, in order and once each. */
export const calledFrom = (map, path) => [
  ...new Set(map.edgesFrom(path).flatMap(({ use, to }) => (use.kind === 'call' || use.kind === 'new' ? to.id : []))),
]
