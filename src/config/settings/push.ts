import type { SettingGroup } from '../setting.ts'

export const push = {} satisfies SettingGroup
