import { integer, list, type SettingGroup } from '../setting.ts'

export const map = {
  CCG_TEST_TIMEOUT: {
    about: 'Seconds that `changes --run-tests` gives all its commands together.',
    type: integer(1, 86_400),
    default: 1800,
    team: true,
  },
  CCG_MAP_FOLDERS: {
    about: 'Folders, as absolute paths, in which the externals of map.json may be read.',
    type: list,
    default: [] as string[],
  },
  CCG_MAP_HOSTS: {
    about: 'Origins from which the surfaces that map.json names may be fetched. `ORIGIN=VAR` lets it have that token.',
    type: list,
    default: [] as string[],
  },
} satisfies SettingGroup
