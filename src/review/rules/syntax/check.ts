import { TooIntricate, withinTime } from '../../../text.ts'
import { isSample } from '../../categories.ts'
import type { Fault, Subject, Versions } from '../rule.ts'
import type { Parse, Problem } from './problem.ts'

interface Format {
  name: string
  files: RegExp
  load(): Promise<{ parse: Parse }>
}

const FORMATS: Format[] = [
  { name: 'YAML', files: /\.ya?ml$/i, load: () => import('./yaml.ts') },
  {
    name: 'TOML',
    files: /(?:\.toml|(?:Cargo|poetry|uv)\.lock|Pipfile)$/i,
    load: () => import('./toml.ts'),
  },
  { name: 'JSON', files: /./, load: async () => ({ parse: parseJson }) },
]

// Beyond this, parsing could take seconds or hundreds of megabytes.
const LIMIT_MB = 4
const LFS_POINTER = 'version https://git-lfs'
// What the byte-order mark of UTF-16 becomes when it is read as UTF-8.
const UTF16_MARK = '\ufffd\ufffd'
const ENCRYPTED = /^(?:GITCRYPT|\$ANSIBLE_VAULT)/
// A template's own statements can make any shape of file, so there is nothing to check.
const TEMPLATE_STATEMENT =
  /^[ \t]*(?:\{\{|#(?:if|foreach|set)\b|%\{)|\{%|<%[^=]|\{\{-? ?(?:[#/]|(?:if|range|with|include|end|toYaml)\b)/m
const TEMPLATE_VALUE =
  /\$?\{\{[^\n]{0,200}?\}\}\}?|<%=[^\n]{0,200}?%>|[$#]\{[^\n{}]{1,200}\}#?|@[\w.-]{1,80}@|\$\w+(?:\$(?!\w))?|\$\([\w.-]+\)|%\w+%|%(?:\(\w+\))?[sdf]\b|\b__[A-Z][A-Z\d_]{0,80}__\b/g
// Alone on its line, a variable stands for any number of members or items.
const TEMPLATE_LINE = /^[ \t]*\$(?:\w+|\{\w+\}),?[ \t]*$/m
const AS_KEY = new RegExp(`([{,]\\s{0,200})(?:${TEMPLATE_VALUE.source})(?=[ \\t]{0,20}:)`, 'g')
const FRONT_MATTER = /^---\r?\n/

export async function checkSyntax({ file, skip }: Subject, { now, before }: Versions): Promise<Fault[]> {
  const { name, load } = FORMATS.find(({ files }) => files.test(file.path)) as Format
  if (now.trim() === '' || now.startsWith(LFS_POINTER) || ENCRYPTED.test(now)) return []
  if (now.startsWith(UTF16_MARK)) {
    skip(`not UTF-8, so its ${name} syntax was not checked`)
    return []
  }
  if (now.length > LIMIT_MB * 2 ** 20) {
    skip(`over ${LIMIT_MB} MB, so its ${name} syntax was not checked`)
    return []
  }
  const { parse } = await load()
  const comparable = before.filter((old) => old.trim() !== '' && old.length <= LIMIT_MB * 2 ** 20)
  try {
    const problem = await newProblem((text) => withinTime(text, () => parse(text, file.path)), now, comparable)
    if (!problem || (name !== 'YAML' && FRONT_MATTER.test(now))) return []
    // A test's input is often broken on purpose.
    const meant = isSample(file.path) || /invalid|broken|malformed|template/i.test(file.path)
    const severity = meant && before.length === 0 ? 'low' : meant || problem.tolerated ? 'medium' : 'high'
    const detail = `It does not parse: ${problem.reason}. Fix it at or just before this line.`
    return [{ line: problem.line, severity, title: `Invalid ${name}`, detail, value: problem.reason }]
  } catch (error) {
    const reason = error instanceof TooIntricate ? error.message : error instanceof RangeError && 'nested too deeply'
    if (!reason) throw error
    skip(`${reason}, so its ${name} syntax was not checked`)
    return []
  }
}

async function newProblem(
  parse: (text: string) => ReturnType<Parse>,
  now: string,
  before: string[],
): Promise<Problem | undefined> {
  // A placeholder before a colon may be a key, which needs quotes, or lie inside a string, where they would break it.
  const problemIn = async (text: string): Promise<Problem | undefined> =>
    (await parse(text)) && (await parse(filledIn(text.replace(AS_KEY, '$1"1"')))) && parse(filledIn(text))
  const problem = await problemIn(now)
  if (!problem) return undefined
  const oldProblems = await Promise.all(before.map(problemIn))
  if (oldProblems.some((old) => old && (problem.tolerated || !old.tolerated))) return undefined
  if (!hasStatements(now)) return problem
  // If it had such statements and still parsed, they were inside strings, as in Ansible and alert rules.
  return before.some(hasStatements) ? { ...problem, tolerated: true } : undefined
}

const hasStatements = (text: string): boolean => TEMPLATE_STATEMENT.test(text) || TEMPLATE_LINE.test(text)

const filledIn = (text: string): string => text.replace(TEMPLATE_VALUE, '1')

// Nearly every JSON file passes here, and no library is loaded.
async function parseJson(text: string, path: string): Promise<Problem | undefined> {
  if (isJson(text) || text.split('\n').every((line) => line.trim() === '' || (/^[[{]/.test(line) && isJson(line))))
    return undefined
  return (await import('./jsonc.ts')).parse(text, path)
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}
