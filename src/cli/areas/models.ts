import type { Command } from '../command.ts'

export const models: Command[] = []
