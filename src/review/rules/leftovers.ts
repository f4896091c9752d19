// What is put in while debugging and must come out before the commit.
import type { Severity } from '../../records/finding.ts'
import { categorise, isSample } from '../categories.ts'
import { newLines } from './new-lines.ts'
import type { Hit, Rule } from './rule.ts'

/** The files, a quick test that a statement may be there, and the pattern of a line that holds one. */
type Language = [files: RegExp, sign: RegExp, line: RegExp]

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/

const FOCUS: Language[] = [
  [
    SCRIPT,
    /\.only|\bf(?:it|describe)\(/,
    /^[ \t]*(?:(?:describe|it|test|context|suite|specify)(?:\.\w+){0,2}\.only(?:\.each\b|\((?=['"`\r\n]))|f(?:it|describe)\((?=['"`])).*/gm,
  ],
  [
    /_spec\.rb$/,
    /focus|\bf(?:it|describe|context) /,
    /^[ \t]*(?:f(?:it|describe|context) ['"A-Z]|(?:it|describe|context) .{1,200}, (?::focus|focus: true)\b).*/gm,
  ],
  [
    /_test\.go$/,
    /\bF[A-Z]/,
    /^[ \t]*(?:var _ = )?(?:ginkgo\.)?F(?:It|Describe|Context|When|Entry|DescribeTable)\(".*/gm,
  ],
]

const BREAKPOINTS: Language[] = [
  [
    SCRIPT,
    /debugger/,
    /^[ \t]*(?:[^\s/*'"`][^\n/'"`]{0,200}[;{)] ?)?debugger(?:;[ }]*|(?<=^[ \t]*debugger)| ?\})[ \t]*(?:\/\/.*)?$/gm,
  ],
  [
    /\.py$/,
    /breakpoint|set_trace/,
    /^[ \t]*(?:import \w+; ?)?(?:breakpoint|(?:i?pdb|pudb|__import__\(.i?pdb.\))\.set_trace)\(\)[ \t]*(?:#.*)?$/gm,
  ],
  [
    /\.(?:rb|rake)$/,
    /binding\.|byebug|debugger/,
    /^[ \t]*(?:require .pry.; ?)?(?:binding\.(?:pry|irb|break)|byebug|debugger)[ \t]*(?:#.*)?$/gm,
  ],
  [/\.exs?$/, /IEx\.pry/, /^[ \t]*(?:require IEx; ?)?IEx\.pry\b.*/gm],
  [/\.php$/, /xdebug_break/, /^[ \t]*xdebug_break\(\).*/gm],
]

export const focusedTest: Rule = {
  name: 'focused-test',
  scan: (text, { path }) =>
    statements(FOCUS, text, path, () => ({
      severity: categorise(path) === 'test' ? 'high' : 'medium',
      title: 'Focused test',
      detail: 'The other tests will be skipped, and the run will still pass. Remove the focus.',
    })),
  whole: newLines,
}

export const debuggerStatement: Rule = {
  name: 'debugger',
  scan: (text, { path }) =>
    statements(BREAKPOINTS, text, path, () => ({
      severity: isSample(path) || /debug|pdb|devtools/i.test(path) || categorise(path) !== 'code' ? 'medium' : 'high',
      title: 'Debugger statement',
      detail: 'The program will stop here. Remove it, or mark the line `ccg:allow`.',
    })),
  whole: newLines,
}

function* statements(
  languages: Language[],
  text: string,
  path: string,
  describe: () => { severity: Severity; title: string; detail: string },
): Generator<Hit> {
  for (const [files, sign, line] of languages) {
    if (!files.test(path) || !sign.test(text)) continue
    for (const { 0: value, index } of text.matchAll(line)) yield { at: index, value: value.trim(), ...describe() }
  }
}
