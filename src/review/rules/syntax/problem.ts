/** Why a text does not parse. The reason never quotes the text, which may hold a secret. */
export interface Problem {
  line: number
  reason: string
  /** Some widely used parsers accept it. */
  tolerated?: boolean
}

/** Undefined when the text parses. Throws a RangeError when it nests too deeply to tell. */
export type Parse = (text: string, path: string) => Problem | undefined | Promise<Problem | undefined>
