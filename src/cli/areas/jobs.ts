import type { Command } from '../command.ts'

export const jobs: Command[] = []
