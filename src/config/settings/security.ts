import { list, oneOf, type SettingGroup, toggle } from '../setting.ts'
import { url } from './providers.ts'

export const security = {
  CCG_OSV_URL: {
    about: 'The OSV service that `audit` sends package names and versions to.',
    type: url,
    default: 'https://api.osv.dev',
  },
  CCG_AUDIT_ON_PUSH: {
    about: 'Ask OSV about the package versions that a push brings in, and show the answer on the scorecard.',
    type: toggle,
    default: false,
  },
  CCG_AUDIT_BY_AGENTS: {
    about: 'Let an agent ask OSV about your package versions, with the MCP tool `vulnerabilities`.',
    type: toggle,
    default: false,
  },
  CCG_AUDIT_PRIVATE: {
    about: 'Globs of package names that are never sent to OSV.',
    type: list,
    default: [] as string[],
    team: true,
  },
  CCG_AUDIT_MIRRORS: {
    about: 'Hosts that mirror a public registry. Packages from any other private host are never sent to OSV.',
    type: list,
    default: [] as string[],
  },
  CCG_AUDIT_LEVEL: {
    about: 'The lowest severity at which `audit` fails. An unrated advisory always does.',
    type: oneOf('low', 'medium', 'high', 'critical'),
    default: 'low',
    team: true,
  },
  CCG_AUDIT_IGNORE: {
    about: 'Ids or aliases of advisories that `audit` counts but does not report.',
    type: list,
    default: [] as string[],
    team: true,
  },
} satisfies SettingGroup
