import type { Command } from '../command.ts'

export const merge: Command[] = []
