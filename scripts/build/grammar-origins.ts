// The packages that the grammars come from hold only their own licence, not those of the projects they were built from.
import type { Language } from '../../src/syntax/languages.ts'

const brunsfeld = (year: number): string => `Copyright (c) ${year} Max Brunsfeld`

/** Each grammar's repository on GitHub, and its copyright notice. All are under the MIT licence. */
const ORIGINS: Record<Language, [repository: string, notice: string]> = {
  typescript: ['tree-sitter/tree-sitter-typescript', brunsfeld(2017)],
  tsx: ['tree-sitter/tree-sitter-typescript', brunsfeld(2017)],
  javascript: ['tree-sitter/tree-sitter-javascript', brunsfeld(2014)],
  python: ['tree-sitter/tree-sitter-python', brunsfeld(2016)],
  go: ['tree-sitter/tree-sitter-go', brunsfeld(2014)],
  rust: ['tree-sitter/tree-sitter-rust', 'Copyright (c) 2017 Maxim Sokolov'],
  java: ['tree-sitter/tree-sitter-java', 'Copyright (c) 2017 Ayman Nadeem'],
  c: ['tree-sitter/tree-sitter-c', brunsfeld(2014)],
  cpp: ['tree-sitter/tree-sitter-cpp', brunsfeld(2014)],
  c_sharp: [
    'tree-sitter/tree-sitter-c-sharp',
    'Copyright (c) 2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors',
  ],
  zig: ['tree-sitter-grammars/tree-sitter-zig', 'Copyright (c) 2024 Amaan Qureshi'],
  proto: ['coder3101/tree-sitter-proto', 'By Mohammad Ashar Khan, after the work of mitchellh and treywood'],
  json: ['tree-sitter/tree-sitter-json', brunsfeld(2014)],
  yaml: [
    'tree-sitter-grammars/tree-sitter-yaml',
    'Copyright (c) 2024 tree-sitter-grammars contributors\nCopyright (c) 2019-2021 Ika',
  ],
  toml: ['tree-sitter-grammars/tree-sitter-toml', 'Copyright (c) Ika'],
  xml: ['tree-sitter-grammars/tree-sitter-xml', 'Copyright (c) 2023 ObserverOfTime'],
}

export const grammarNotices = (): string[] =>
  Object.entries(ORIGINS).map(
    ([name, [repository, notice]]) =>
      `==== grammars/${name}.wasm.gz, built from https://github.com/${repository} (MIT)\n\n${notice}\n\n` +
      'Under the terms of the MIT licence, as given for tree-sitter-wasm above.\n',
  )
