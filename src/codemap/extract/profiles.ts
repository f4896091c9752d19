import type { MappedLanguage } from '../languages.ts'
import type { Profile } from './profile.ts'
import { c } from './profiles/c.ts'
import { csharp } from './profiles/csharp.ts'
import { go } from './profiles/go.ts'
import { java } from './profiles/java.ts'
import { javascript } from './profiles/javascript.ts'
import { proto } from './profiles/proto.ts'
import { python } from './profiles/python.ts'
import { rust } from './profiles/rust.ts'
import { zig } from './profiles/zig.ts'

export const PROFILES: Record<MappedLanguage, Profile> = {
  typescript: javascript,
  tsx: javascript,
  javascript,
  python,
  go,
  rust,
  java,
  c,
  cpp: c,
  c_sharp: csharp,
  zig,
  proto,
}
