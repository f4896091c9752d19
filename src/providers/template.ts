import { readTemplate } from '../package-root.ts'

/** templates/prompts/NAME.md with each `{{key}}` filled in. One pass, so a value that holds `{{key}}` stays text. */
export const fillTemplate = (name: string, values: Record<string, string> = {}): string =>
  readTemplate(`prompts/${name}.md`)
    .trim()
    .replace(/\{\{(\w+)\}\}/g, (placeholder, key) => values[key] ?? placeholder)
