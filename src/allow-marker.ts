const OUR_MARKER = 'ccg:allow'
const NEXT_LINE_MARKER = /allowlist[ -]nextline[ -]secret|secretlint-disable-next-line|ccg:allow-next-line/

/** Whether a comment on a line, or on the one above it, silences its findings. `markers` are other tools' own. */
export const isAllowed = (line: string, above: string, markers?: RegExp): boolean =>
  line.includes(OUR_MARKER) || markers?.test(line) || NEXT_LINE_MARKER.test(above)
