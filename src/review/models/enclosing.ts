// Blocks are found by indentation, which works for every language and costs no parser start-up.

const NEARBY = 3
const LONGEST_BLOCK = 120
// Such a line belongs to the block at its own indentation: `}`, `) {`, a brace on a line of its own, `else:`.
const CONTINUES = /^\s*(?:[)\]}{]|(?:end|else|elif|elsif|except|finally|rescue|fi|done|esac)\b)/

interface Block {
  start: number
  end: number
  indent: number
  parent?: Block
}

/**
 * The indexes of the lines to show for these changed ones: their neighbours, the widest block around each that is
 * not too long, and the opening line of every block around that.
 */
export function withEnclosingCode(lines: string[], changed: number[]): Set<number> {
  const blocks = blocksOf(lines)
  const shown = new Set<number>()
  const show = (start: number, end: number): void => {
    for (let index = Math.max(start, 0); index <= Math.min(end, lines.length - 1); index++) shown.add(index)
  }
  const seen = new Set<Block>()
  for (const index of changed) {
    show(index - NEARBY, index + NEARBY)
    for (let block = blocks[index]; block && !seen.has(block); block = block.parent) {
      seen.add(block)
      if (block.end - block.start < LONGEST_BLOCK) show(block.start, block.end)
      else shown.add(block.start)
    }
    const { parent } = blocks[index] ?? {}
    // In the flat body of a long block, neighbours are all the context there is.
    if (parent && parent.end - parent.start >= LONGEST_BLOCK) show(index - 4 * NEARBY, index + 4 * NEARBY)
  }
  return shown
}

/** The innermost block of each line. Every line opens one, most of them one line long. */
function blocksOf(lines: string[]): (Block | undefined)[] {
  let current: Block | undefined
  return lines.map((line, index) => {
    const indent = line.search(/\S/)
    if (indent < 0) return current
    const continues = CONTINUES.test(line)
    while (current && (current.indent > indent || (current.indent === indent && !continues))) current = current.parent
    if (current?.indent !== indent) current = { start: index, end: index, indent, parent: current }
    for (let block: Block | undefined = current; block; block = block.parent) block.end = index
    return current
  })
}
