import type { SettingGroup } from '../setting.ts'

export const models = {} satisfies SettingGroup
