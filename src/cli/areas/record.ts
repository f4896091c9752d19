import type { Command } from '../command.ts'

export const record: Command[] = []
