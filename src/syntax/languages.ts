/** Each language with a tree-sitter grammar of that name, and the paths written in it. The build packs every row. */
export const LANGUAGES = {
  typescript: /\.[cm]?ts$/i,
  tsx: /\.tsx$/i,
  javascript: /\.([cm]?js|jsx)$/i,
  python: /\.py[iw]?$/i,
  go: /\.go$/i,
  rust: /\.rs$/i,
  java: /\.java$/i,
  c: /\.c$/,
  // A header may be either; the C++ grammar reads nearly all C.
  cpp: /\.(cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|ipp)$/i,
  c_sharp: /\.cs$/i,
  zig: /\.zig$/i,
  proto: /\.proto$/i,
  json: /\.(jsonc?|webmanifest)$|(^|\/)\.(babelrc|jshintrc|swcrc)$/i,
  yaml: /\.ya?ml$/i,
  toml: /\.toml$|(^|\/)Pipfile$/i,
  xml: /\.(xml|xsd|xslt?|xaml|resx|plist|nuspec|props|targets|(cs|fs|vb|vcx)proj)$|(^|\/)(app|web|packages)\.config$/i,
} as const satisfies Record<string, RegExp>

export type Language = keyof typeof LANGUAGES

/** The language of a file, from its name alone. */
export const languageOf = (path: string): Language | undefined =>
  (Object.keys(LANGUAGES) as Language[]).find((language) => LANGUAGES[language].test(path))
