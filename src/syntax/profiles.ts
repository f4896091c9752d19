import { type Language, languageOf } from './languages.ts'
import type { Profile } from './profile.ts'
import { c } from './profiles/c.ts'
import { csharp } from './profiles/csharp.ts'
import { json, toml, xml, yaml } from './profiles/data.ts'
import { FREE_FORM } from './profiles/free-form.ts'
import { go } from './profiles/go.ts'
import { java } from './profiles/java.ts'
import { javascript } from './profiles/javascript.ts'
import { python } from './profiles/python.ts'
import { rust } from './profiles/rust.ts'
import * as text from './profiles/text.ts'

const BY_LANGUAGE: Partial<Record<Language, Profile>> = {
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
  json,
  yaml,
  toml,
  xml,
}

/** The first row that matches the path wins. */
const BY_PATH: [RegExp, Profile][] = [
  [
    /(^|\/)(change(s|log)|history|news|release[-_]?notes)([-_][\w.-]*)?(\.(md|markdown|rst|txt|rdoc))?$/i,
    text.changelog,
  ],
  [/(^|\/)(authors|contributors|thanks)(\.\w+)?$/i, text.names],
  [/(^|\/)go\.mod$/, text.goMod],
  [/(^|\/)([\w.-]*(requirements|constraints)[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/i, text.requirements],
  [/(^|\/)\.[\w-]*ignore$/, text.ignore],
  [/(^|\/)version(\.txt)?$/i, text.versionFile],
  [/\.(ini|cfg|properties)$/i, text.ini],
  [/\.(md|markdown|rst|adoc|rdoc)$|(^|\/)readme(\.txt)?$/i, text.prose],
  [/\.(patch|diff|[ct]sv|snap|golden|mk)$|(^|\/)(gnu)?makefile(\.\w+)?$/i, text.exact],
  ...FREE_FORM,
]

const VERSION_SOURCE = /(^|\/)_*version_*\.\w+$/i

/** What is known about the way a file is written. */
export function profileOf(path: string): Profile {
  const language = languageOf(path)
  const profile =
    (language && BY_LANGUAGE[language]) ?? BY_PATH.find(([pattern]) => pattern.test(path))?.[1] ?? text.plain
  return VERSION_SOURCE.test(path) ? { ...profile, statesVersion: true } : profile
}
