import type { Command } from '../command.ts'

export const setup: Command[] = []
