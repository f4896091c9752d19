import type { SettingGroup } from '../setting.ts'

export const rules = {} satisfies SettingGroup
