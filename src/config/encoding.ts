import { CcgError } from '../errors.ts'

/** Windows PowerShell's `>` writes UTF-16. In an editor such a file looks right, so no line can be blamed. */
export function refuseUtf16(text: string, file: string): void {
  // Read as UTF-8, its byte-order mark becomes two replacement characters.
  if (text.startsWith('\ufffd\ufffd')) throw new CcgError('usage', `${file} is saved as UTF-16.`, 'Save it as UTF-8.')
}
