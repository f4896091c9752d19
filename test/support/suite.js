import { suite } from 'uvu'

/** uvu's `test`. With TEST_ONLY set, only the tests whose title holds that text run. */
export function createSuite(name) {
  const test = suite(name)
  const wanted = process.env.TEST_ONLY ?? ''
  return Object.assign((title, body) => title.includes(wanted) && test(title, body), test)
}
