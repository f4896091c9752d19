import type { Command } from '../command.ts'

export const push: Command[] = []
