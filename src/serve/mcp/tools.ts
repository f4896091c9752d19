import { type Tool, tool } from './tool.ts'

export const TOOLS: Tool[] = [
  tool({
    name: 'refresh',
    about: 'List the files again. Rarely needed: answers follow edits on disk.',
    input: {},
    run: async (_, { live }) => [`${(await live.current({ rescan: true })).paths.length} files are mapped.`],
  }),
]
