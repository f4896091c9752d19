import type { Definition } from '../../facts.ts'
import { isUnder } from '../spot.ts'
import { findUpwards } from './locate.ts'
import { type Argv, type Project, pathIn, type Runner, readIn, type TestFile } from './runner.ts'

const SETTINGS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'Pipfile']
const MOST_NAMES = 20

export const python: Runner = {
  family: 'python',
  manifest: /^(?:pyproject\.toml|setup\.(?:cfg|py)|(?:tox|pytest)\.ini|manage\.py)$/,
  standalone: true,
  all(project) {
    const tool = toolOf(project)
    if (tool.at(-1) !== 'unittest') return [tool]
    // Discovery does not enter a folder that is no package.
    const modules = testModules(project).map((path) => path.slice(pathIn(project, '').length))
    return modules.length > 0 ? [[...tool, ...modules.map((path) => (/^\w/.test(path) ? path : `./${path}`))]] : []
  },
  some(project, files) {
    const tool = toolOf(project)
    // pytest reads brackets as parameters, and both read a dot or colon as a step.
    if (files.some(({ argument }) => /[[:]/.test(argument))) return undefined
    if (tool.at(-1) === 'pytest') return [[...tool, ...files.flatMap(nodeIds)]]
    const asModule = ({ argument }: TestFile): string => argument.replace(/\.py$/, '').replaceAll('/', '.')
    return [[...tool, ...files.map((file) => (tool.at(-1) === 'test' ? asModule(file) : file.argument))]]
  },
}

function toolOf(project: Project): Argv {
  const own = findUpwards(project, '.venv/bin/python') ?? findUpwards(project, 'venv/bin/python')
  const interpreter = own ? [own] : findUpwards(project, 'poetry.lock') ? ['poetry', 'run', 'python'] : ['python3']
  if (usesPytest(project)) return [...interpreter, '-m', 'pytest']
  return [...interpreter, ...(readIn(project, 'manage.py') ? ['manage.py', 'test'] : ['-m', 'unittest'])]
}

const testModules = ({ map, folder }: Project): string[] =>
  map.paths.filter((path) => isUnder(folder, path) && /(?:^|\/)test[^/]*\.py$|_test\.py$/.test(path))

function usesPytest(project: Project): boolean {
  const { map, folder } = project
  const own = map.allPaths.filter((path) => isUnder(folder, path))
  if (own.some((path) => /(?:^|\/)(?:conftest\.py|pytest\.ini)$/.test(path))) return true
  const lists = [
    ...SETTINGS.map((name) => pathIn(project, name)),
    ...own.filter((path) => /requirements.*\.txt$/.test(path)),
  ]
  if (lists.some((path) => map.read(path)?.includes('pytest'))) return true
  // unittest would pass over a test that is in no TestCase.
  return testModules(project).some((path) => {
    const definitions = map.file(path)?.definitions ?? []
    return definitions.some(({ test, parent }) => test === 'case' && !definitions[parent ?? -1]?.bases?.length)
  })
}

function nodeIds({ argument, tests, facts }: TestFile): string[] {
  // Naming what pytest does not collect, such as a mixin, is an error.
  const isCollected = ({ name, parent, kind }: Definition): boolean => {
    const outer = facts.definitions[parent ?? -1]
    return (
      name.startsWith(kind === 'class' ? 'Test' : 'test') && (!outer || (outer.kind === 'class' && isCollected(outer)))
    )
  }
  if (!tests || tests.length > MOST_NAMES || !tests.every(isCollected)) return [argument]
  return [...new Set(tests.map(({ qualifiedName }) => `${argument}::${qualifiedName.replaceAll('.', '::')}`))]
}
