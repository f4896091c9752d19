import type { SettingGroup } from '../setting.ts'

export const merge = {} satisfies SettingGroup
