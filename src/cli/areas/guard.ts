import type { Command } from '../command.ts'

export const guard: Command[] = []
