import type { SettingGroup } from '../setting.ts'

export const providers = {} satisfies SettingGroup
