import type { Tool } from './tool.ts'
import { changeTools } from './tools/changes.ts'
import { editTools } from './tools/edits.ts'
import { fileTools } from './tools/files.ts'
import { insightTools } from './tools/insights.ts'
import { reviewTools } from './tools/reviews.ts'
import { searchTools } from './tools/search.ts'
import { securityTools } from './tools/security.ts'

export const TOOLS: Tool[] = [
  ...searchTools,
  ...fileTools,
  ...changeTools,
  ...insightTools,
  ...securityTools,
  ...reviewTools,
  ...editTools,
]
