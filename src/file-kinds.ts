// What a path says about a file. Patterns are matched in lower case, with a leading slash.

export const TEST_PATH: RegExp =
  /[/._-](?:tests?|specs?|e2e|test[_-]?(?:data|suite|cases)|(?:test)?fixtures?|mocks?|snapshots)_{0,2}\/|(?:[._-](?:tests?|spec|cy|test-d)|\/(?:conftest|tests?))\.\w+$|\/test[_-][^/]*$|\.snap$/
const TEST_CLASS = /[a-z\d](?:Tests?|Spec|IT)\.(?:java|kt|scala|groovy|cs|swift|php)$/
export const GENERATED_PATH: RegExp =
  /\/(?:node_modules|vendor|third_party|dist|__generated__|\.yarn)\/|(?:\.min\.(?:js|css)|\.(?:js|css)\.map|\.pb\.(?:go|cc|h)|_pb2\.py|\.g\.dart|[._]generated\.\w+)$/

/** Whether a file is a test, a fixture or a test's helper. */
export const isTestPath = (path: string): boolean => TEST_PATH.test(`/${path.toLowerCase()}`) || TEST_CLASS.test(path)

/** Whether a file is a tool's output, or a copy of someone else's code. */
export const isGeneratedPath = (path: string): boolean => GENERATED_PATH.test(`/${path.toLowerCase()}`)
