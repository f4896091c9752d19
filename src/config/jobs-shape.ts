/** The `jobs` section of a config file. */
export type JobsConfig = Record<string, unknown>

export const jobsSchema = { type: 'object' }
