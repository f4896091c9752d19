import type { SettingGroup } from '../setting.ts'

export const jobs = {} satisfies SettingGroup
