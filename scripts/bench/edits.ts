// The edits that the commit benchmark makes to real source files.
import { extname } from 'node:path'

interface Dialect {
  /** Goes before the last `}` of a Java file, and at the end of any other. */
  smallFunction(name: string): string
  /** The head of an exported function, up to the end of its parameters. */
  exported: RegExp
  parameter: string
}

const script = (type: string): Dialect => ({
  smallFunction: (name) =>
    `function ${name}(items${type}, limit${type}) {\n  const kept = items.filter(Boolean);\n  return kept.slice(0, limit).join(', ');\n}\n`,
  exported: /^(?:export (?:async )?function \w+|(?:module\.)?exports\.\w+ = function ?\w*) ?\(\w[\w ,:]*(?=\))/m,
  parameter: `extra${type}`,
})

const DIALECTS: Record<string, Dialect> = {
  '.js': script(''),
  '.ts': script(': any'),
  '.py': {
    smallFunction: (name) =>
      `def ${name}(items, limit):\n    kept = [item for item in items if item]\n    return kept[:limit]\n`,
    exported: /^def [a-z]\w*\(\w[\w ,:]*(?=\))/m,
    parameter: 'extra',
  },
  '.go': {
    smallFunction: (name) =>
      `func ${name}(items []int, limit int) []int {\n\treturn items[:min(limit, len(items))]\n}\n`,
    exported: /^func [A-Z]\w*\(\w[\w ,]*(?=\))/m,
    parameter: 'extra int',
  },
  '.rs': {
    smallFunction: (name) =>
      `fn ${name}(items: &[u8], limit: usize) -> &[u8] {\n    &items[..limit.min(items.len())]\n}\n`,
    exported: /^pub fn \w+\(\w[\w ,:&]*(?=\))/m,
    parameter: 'extra: u8',
  },
  '.c': {
    smallFunction: (name) =>
      `static int ${name}(int count, int limit) {\n    return count < limit ? count : limit;\n}\n`,
    exported: /^(?:int|void) \w+\(\w+ [\w ,*]*(?=\) \{)/m,
    parameter: 'int extra',
  },
  '.java': {
    smallFunction: (name) =>
      `    static int ${name}(int count, int limit) {\n        return Math.min(count, limit);\n    }\n`,
    exported: /^ +public static \w+ \w+\(\w[\w ,]*(?=\))/m,
    parameter: 'int extra',
  },
}

export const SOURCE_GLOBS = Object.keys(DIALECTS).map((extension) => `*${extension}`)

const dialectOf = (path: string): Dialect => DIALECTS[extname(path)] as Dialect

export function withSmallFunction(path: string, text: string, name: string): string {
  const end = path.endsWith('.java') ? text.lastIndexOf('}') : text.length
  return `${text.slice(0, end)}\n${dialectOf(path).smallFunction(name)}${text.slice(end)}`
}

export const hasExportedFunction = (path: string, text: string): boolean => dialectOf(path).exported.test(text)

/** Gives the first exported function one more required parameter, or takes that one away again. */
export function withOtherSignature(path: string, text: string): string {
  const { exported, parameter } = dialectOf(path)
  const extra = `, ${parameter}`
  return text.replace(exported, (head) => (head.endsWith(extra) ? head.slice(0, -extra.length) : head + extra))
}
