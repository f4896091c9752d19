import { GENERATED_PATH, isTestPath, TEST_PATH } from '../file-kinds.ts'
import type { FileCategory } from '../records/review.ts'

// The first match wins. Paths are matched in lower case, with a leading slash.
const CATEGORIES: [FileCategory, RegExp][] = [
  [
    'lock',
    /(?:[.-]lock\.(?:json|ya?ml|hcl)|\.lock(?:b|file)?|\/npm-shrinkwrap\.json|\/go\.(?:work\.)?sum|\/package\.resolved)$/,
  ],
  ['generated', GENERATED_PATH],
  [
    'ci',
    /^\/\.(?:github\/(?:workflows|actions)|circleci|buildkite|ci|woodpecker)\/|\/(?:\.gitlab-ci|\.travis|\.drone|\.?appveyor|azure-pipelines|bitbucket-pipelines|cloudbuild)\.ya?ml$|\/jenkinsfile$/,
  ],
  ['test', TEST_PATH],
  [
    'asset',
    /\.(?:png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|svg|psd|pdf|woff2?|[ot]tf|eot|mp[34]|wav|ogg|flac|webm|mov|avi|zip|t?gz|bz2|xz|zst|7z|jar|wasm)$/,
  ],
  ['config', /\/(?:requirements[\w.-]*|constraints|cmakelists)\.txt$/],
  [
    'docs',
    /\.(?:md|mdx|markdown|rst|adoc|asciidoc|txt|rdoc|org|tex|pod)$|\/(?:readme|licen[sc]e|copying|notice|authors|contributors|changelog|changes|news)$|^\/(?:docs?|documentation)\//,
  ],
  [
    'config',
    /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml|plist|env|tfvars|gradle|csproj)$|\/\.[^/]+$|\/(?:dockerfile[^/]*|makefile|gemfile|go\.mod|codeowners)$|\.config\.[cm]?[jt]s$/,
  ],
]

/** What kind of file a path names. */
export function categorise(path: string): FileCategory {
  const lower = `/${path.toLowerCase()}`
  return CATEGORIES.find(([, pattern]) => pattern.test(lower))?.[0] ?? (isTestPath(path) ? 'test' : 'code')
}

// A package under src/main, such as com/example/demo, is product code whatever its name.
const SAMPLE_FOLDER =
  /(?<!src\/main\/.*)[/_-](?:examples?|samples?|demos?|testing|tutorials?|vendor|third_party|node_modules)\/|^\/deps\//
const SAMPLE_FILE = /[/._-](?:example|sample|dummy|fake|dist|template|tmpl)(?:\.\w+)?$/

/** Whether a file tests or shows something, or is someone else's: what looks like a fault there is often meant. */
export const isSample = (path: string): boolean =>
  [SAMPLE_FOLDER, SAMPLE_FILE, TEST_PATH].some((pattern) => pattern.test(`/${path.toLowerCase()}`)) || isTestPath(path)

const FIXTURE =
  /(?:fixtures?|test[_-]?data|snapshots|golden|corpus|vendor|node_modules)_{0,2}\/|test.*(?:cases|conflict.*)\/|\.(?:snap|patch|diff|rej|golden)$/i

/** Whether a file is data for a test, or someone else's: it may be broken on purpose. */
export const isFixture = (path: string): boolean => FIXTURE.test(path)

export const ENVIRONMENT_FILE = 'Environment file'

const SENSITIVE: [RegExp, string][] = [
  [/\/(?:\.env(?:\.[\w.-]+)?|[\w.-]+\.env)$/, ENVIRONMENT_FILE],
  [/\/(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|ssh_host_\w+_key|secring\.gpg)$|\.ppk$/, 'Private key file'],
  [/(?<!pub|public)\.key$|(?:priv(?:ate)?|(?<!pub|public[_-]?)key)\.pem$/, 'Private key file'],
  [/\.(?:p12|pfx|jks|keystore|kdbx?|keychain(?:-db)?|keytab)$/, 'Key store'],
  [
    /\/(?:[._]netrc|\.pgpass|\.git-credentials|\.htpasswd|\.vault-token|\.s3cfg|\.dockercfg|\.pypirc|kubeconfig)$/,
    'Credentials file',
  ],
  [
    /\/(?:\.aws\/credentials|\.docker\/config\.json|\.kube\/config|\.(?:gem|cargo)\/credentials(?:\.toml)?)$/,
    'Credentials file',
  ],
  [/\/(?:credentials|service[_-]?account(?:[_-]?key)?|client_secret[\w.-]*)\.json$/, 'Credentials file'],
  [/\.tfstate(?:\.backup)?$/, 'Terraform state'],
  [/\/\.(?:bash|zsh|psql|mysql|python|node_repl)_history$/, 'Shell history'],
]

const MEANT_TO_SHARE =
  /[/._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|vault|enc|encrypted|sops|age|debug)\b[^/]*$|trust[^/]*$|\.env\.(?:d\.)?(?:[cm]?[jt]s|md|py|sh)$/

/** What a file is, if its name says that it holds credentials. `.env.example` and public certificates do not. */
export function sensitiveKind(path: string): string | undefined {
  const lower = `/${path.toLowerCase()}`
  const kind = SENSITIVE.find(([pattern]) => pattern.test(lower))?.[1]
  return kind === 'Credentials file' || (kind && !MEANT_TO_SHARE.test(lower)) ? kind : undefined
}
