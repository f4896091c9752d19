import { parse } from 'jsonc-parser'

/** The library's `parse`, for which nesting that overflows the stack is one more fault of the text. */
export const parseJsonc: typeof parse = (text, errors, options) => {
  try {
    return parse(text, errors, options)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    errors?.push({ error: INVALID_SYMBOL, offset: 0, length: 0 })
    return undefined
  }
}

const INVALID_SYMBOL = 1
