// What is put in while debugging and must come out before the commit.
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

export const focusedTest = leftover('focused-test', FOCUS, {
  title: 'Focused test',
  detail: 'The other tests will be skipped, and the run will still pass. Remove the focus.',
})

export const debuggerStatement = leftover('debugger', BREAKPOINTS, {
  title: 'Debugger statement',
  detail: 'The program will stop here. Remove it, or mark the line `ccg:allow`.',
})

// Work in progress may be committed like this on purpose, so these do not block.
function leftover(name: string, languages: Language[], wording: Pick<Hit, 'title' | 'detail'>): Rule {
  return {
    name,
    *scan(text, { path }) {
      for (const [files, sign, line] of languages) {
        if (!files.test(path) || !sign.test(text)) continue
        for (const { 0: value, index } of text.matchAll(line)) {
          yield { at: index, severity: 'medium', value: value.trim(), ...wording }
        }
      }
    },
    whole: newLines,
  }
}
