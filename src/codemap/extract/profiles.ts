import type { Language } from '../../syntax/languages.ts'
import type { MappedLanguage } from '../languages.ts'
import type { Profile } from './profile.ts'
import { javascript } from './profiles/javascript.ts'
import { python } from './profiles/python.ts'

export const PROFILES: Record<MappedLanguage & Language, Profile> = {
  typescript: javascript,
  tsx: javascript,
  javascript,
  python,
}
