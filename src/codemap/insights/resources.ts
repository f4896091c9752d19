// A resource counts as leaked only if it stays in one local variable that is never released, returned or handed on.
import type { Definition, Family } from '../facts.ts'

export interface Leak {
  line: number
  variable: string
  /** The call that acquired it. */
  call: string
}

/** Each matches a declaration that no `with`, `try` or `using` governs, and captures the variable and the call. */
const ACQUIRES: Partial<Record<Family, RegExp>> = {
  python:
    /^\s*(\w+) *= *((?:(?:io|os|gzip|codecs)\.)?open|socket\.socket|(?:sqlite3|psycopg2?|pymysql)\.connect)\((?!.*\)\.)/,
  javascript:
    /^\s*(?:const|let|var) (\w+) *= *(?:await )?((?:fs\.)?openSync|(?:fs|fsp|fs\.promises|fsPromises)\.open(?:dir)?)\(/,
  go: /^\s*(\w+), *\w+ *:= *(os\.(?:Open|OpenFile|Create)|net\.(?:Dial|Listen)|http\.(?:Get|Post))\(/,
  java: /^\s*(?:final )?\w+ (\w+) *= *(?:new \w+\()*(new (?:File(?:Input|Output)Stream|FileReader|FileWriter|RandomAccessFile|Socket)|DriverManager\.getConnection)\(.*;\s*$/,
  csharp: /^\s*\w+ (\w+) *= *(new (?:FileStream|SqlConnection)|File\.(?:Open|OpenRead|OpenWrite|Create))\(/,
  c: /^\s*(?!static)[\w ]+\* *(\w+) *= *(?:\([\w *]+\) *)?(fopen|opendir|popen|malloc|calloc|strdup)\(/,
}

const RELEASE = /^[\w.]*\.(?:close|dispose|detach|__exit__)/i
/** Functions that use a handle and keep nothing of it. */
const BORROWS =
  /\b(?:f(?:read|write|printf|scanf|gets|getc|puts|putc|seek|tell|flush|eof)|readdir|mem(?:set|cpy)|str(?:n?cpy|cat|len)|s?n?printf|(?:read|write|fstat)Sync|(?:json|yaml|pickle)\.\w+|os\.(?:read|write)|io\.(?:ReadAll|Copy)|Fprint\w*|sizeof)\([^()]*$/

/** `lines` are those of the function's file. */
export function leaksIn({ start, end }: Definition, family: Family, lines: string[]): Leak[] {
  const acquires = ACQUIRES[family]
  const body = lines.slice(start.line - 1, end.line)
  return body.flatMap((text, at) => {
    const [, variable, call = ''] = acquires?.exec(text) ?? []
    if (!variable || /(?:\btry|\busing) *\(\s*$|@Cleanup/.test(body[at - 1] ?? '')) return []
    const isShared = body.some((line) => /^\s*(?:global|nonlocal) /.test(line) && line.includes(variable))
    const isKept = body.slice(at + 1).some((line) => releasesOrHandsOn(line, variable))
    return isShared || isKept ? [] : { line: start.line + at, variable, call }
  })
}

function releasesOrHandsOn(line: string, variable: string): boolean {
  return [...line.matchAll(new RegExp(`(?<![\\w.>])${variable}\\b`, 'g'))].some(({ index }) => {
    const [before, after] = [line.slice(0, index), line.slice(index + variable.length)]
    if (RELEASE.test(after) || /&\s*$/.test(before)) return true
    const isMethodCall =
      /^\.\w+\(/.test(after) && !/^\.(?:fileno|Fd|getChannel|cursor|makefile|create\w+)\(/.test(after)
    const isLookedAt = /^(?:\[|->|\.Status| *[=!]=| is )/.test(after) || /(?:!|\bin |\bif \(?)$/.test(before)
    return !(isMethodCall || isLookedAt || BORROWS.test(before))
  })
}
