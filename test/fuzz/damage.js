// Ways to damage a valid sample, as fast-check arbitraries.
import fc from 'fast-check'

const PIECES = [
  ...'{}[]()<>"\'`\\:,;=#&*|$%@!?-. \t\n\r\0',
  ...['\r\n', '\ufeff', '\u2028', '\ud800', '文', 'null', 'true', '-1', '1e999', '[]', '{}', '""'],
  ...['__proto__', 'constructor', 'toString'],
]
const WORD = /"[^"\n]*"|[\w.-]+/g

const place = fc.nat(9999)
const piece = fc.constantFrom(...PIECES)
const offset = (text, at) => at % (text.length + 1)

const splice = (text, [at, length, put]) =>
  text.slice(0, offset(text, at)) + put + text.slice(offset(text, at) + length)

// This keeps the syntax whole more often, so that the code behind the parser is reached.
function swapWord(text, [at, quoted, put]) {
  const words = [...text.matchAll(WORD)]
  const word = words[at % words.length]
  return word ? splice(text, [word.index, word[0].length, quoted ? JSON.stringify(put) : put]) : text
}

const edit = fc.oneof(
  fc.tuple(place, fc.nat(8), fc.oneof(piece, fc.constant(''))).map((how) => (text) => splice(text, how)),
  fc.tuple(place, fc.boolean(), piece).map((how) => (text) => swapWord(text, how)),
)

/** The sample after up to four edits. */
export const damaged = (sample) =>
  fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => edits.reduce((text, apply) => apply(text), sample))

/** `[head, unit, tail]`, where the unit is to be repeated: the shape that makes a pattern backtrack. */
export const stretchable = (sample) =>
  fc
    .tuple(place, fc.integer({ min: 1, max: 40 }), fc.option(piece, { freq: 2 }), fc.boolean())
    .map(([at, length, put, cut]) => {
      const start = at % sample.length
      return [sample.slice(0, start), put ?? sample.slice(start, start + length), cut ? '\x01' : sample.slice(start)]
    })

export const stretch = ([head, unit, tail], length) => head + unit.repeat(Math.ceil(length / unit.length)) + tail
