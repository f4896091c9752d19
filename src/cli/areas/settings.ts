import type { Command } from '../command.ts'

export const settings: Command[] = []
