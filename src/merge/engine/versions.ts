/** A dotted number with an optional pre-release tag. As a `split` pattern it leaves the versions at the odd places. */
export const VERSION: RegExp =
  /(\d+(?:\.\d+)+(?:[-.]?(?:dev|alpha|beta|rc|pre|next|canary|snapshot|post|[ab](?=\d))[-.\d]*(?:(?<=-\d*)[\da-f]{1,12})?\b|-\d[-\da-f.]*\b)?)/i

export const COMMIT: RegExp = /\b[0-9a-f]{40,64}\b/

/** Negative when `a` is the earlier. A pre-release comes before its release. */
export function compareVersions(a: string, b: string): number {
  const [[aNumber, aTag], [bNumber, bTag]] = [splitTag(a), splitTag(b)]
  return compareNaturally(aNumber, bNumber) || stage(aTag) - stage(bTag) || compareNaturally(aTag, bTag)
}

export function splitTag(version: string): [number: string, tag: string] {
  const number = /^\d+(\.\d+)*/.exec(version)?.[0] ?? ''
  return [number.replace(/(\.0)+$/, ''), version.slice(number.length).replace(/^[-.]/, '')]
}

const stage = (tag: string): number => (tag === '' ? 2 : /^post/i.test(tag) ? 3 : /^(dev|snapshot)/i.test(tag) ? 0 : 1)

// Padding, as the first use of Intl's numeric collation costs more than the rest of a merge.
function compareNaturally(a: string, b: string): number {
  const [left = '', right = ''] = [a, b].map((text) => text.replace(/\d+/g, (digits) => digits.padStart(20, '0')))
  return Number(left > right) - Number(left < right)
}
