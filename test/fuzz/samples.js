import { privateKey, randomText } from '../support/random-text.js'

const [A, B, C] = ['a', 'b', 'c'].map((digit) => digit.repeat(40))
const VALUE = randomText(36)
const json = (value) => JSON.stringify(value, undefined, 1)
const marker = (sign, label = '') => `${sign.repeat(7)}${label}\n`

const CONFLICT = `a\n${marker('<', ' HEAD')}b\n${marker('|', ' base')}c\n${marker('=')}d\n${marker('>', ' side')}e\n`
const CONFIG = json({
  policy: { CCG_REVIEW: 'on', CCG_MAX_FILE_MB: 20, CCG_RULES_IGNORE: ['*.{a,b}'], CCG_RULES_OFF: 'debugger' },
  jobs: { 'pre-commit': { lint: { run: 'eslint {files}', include: ['*.js'], after: 'a' }, a: { run: 'b' } } },
})
const AGENT_SETTINGS = { env: { A: 'b' }, hooks: { Stop: [{ hooks: [{ type: 'command', command: 'c' }] }] } }

export const SAMPLES = {
  'git diff': `${C}\0:100644 100644 ${A} ${B} R90\0a\0b\0\0diff --git a/a b/b\nindex ${A}..${B}\n--- a/a\n+++ b/b\n@@ -1 +1,2 @@\n-a\n+b\n+c\n\\ No newline at end of file\n`,
  'git unmerged entries': `100644 ${A} 1\ta b\x00100644 ${B} 2\ta b\0`,
  'pre-push input': `main@{1 day ago} ${A} refs/heads/main ${B}\n`,
  'commit subject': 'fix(core)!: mend [wip] it',
  'review note': json({ by: 'A', state: 'reviewed', verdict: 'merge', models: ['b'] }),
  'conflict markers': CONFLICT,
  'repository config': `// ours\n${CONFIG}`,
  'policy change': CONFIG,
  'user config':
    '# mine\nexport CCG_PROVIDERS="openai:a, glm"\nCCG_PRICES=a=0.5/2\nCCG_DEADLINE=2.5 # s\nCCG_OPENAI_BASE_URL=https://a.test/v1/\n',
  'map file': json({
    services: { a: 'a/**', b: ['b'] },
    relatives: { a: ['b', 'c'] },
    externals: { c: { path: 'c' } },
  }),
  'agent settings': json(AGENT_SETTINGS),
  profiles: json({ args: ['-a'], settings: AGENT_SETTINGS, profiles: { a: AGENT_SETTINGS } }),
  'job command': `A=b lint "{files}" --out='{1}' {all_files} | tee $(c) && d {files}`,
  lefthook: json({
    templates: { t: 'npx' },
    'pre-commit': {
      piped: true,
      skip: ['merge', { ref: 'main' }],
      commands: { a: { run: '{t} b "{staged_files}"', glob: '*.{c,d}', exclude: ['e'], root: 'f/', priority: 1 } },
      scripts: { 'g.sh': { runner: 'sh', env: { H: 'i' }, tags: 'j k' } },
      jobs: [{ name: 'l', group: { parallel: true, jobs: [{ run: 'm {1}', only: [{ run: 'n' }], timeout: '1m' }] } }],
    },
  }),
  'lint-staged': json({ '*.{js}': ['eslint --fix "a b"', ['c', 'git add']], '!(d).md': 'prettier -w src/**/*.e' }),
  "a model's findings": `<think>{}</think>Here:\n\`\`\`json\n${json({
    message: 'fix: a',
    risk: 10,
    findings: [{ file: 'a.js:3', line: [3], quote: ['b()'], title: 'C', detail: 'D. `e(f)`', severity: 'high' }],
  })}\n\`\`\``,
  "a model's rulings": json({ rulings: [{ claim: 1, reason: 'A', real: 'yes', severity: 'low' }] }),
  "an agent's shell command":
    'A=b; cd "$A" && env C=d sh -ec \'git -C e commit -m "f $(g)"\' | tee h 2>&1; ccg task --json show; for i in j; do (k <<E\nl\nE\n) done',
  "an agent's prompt": '<ccg-command name="go">Fix the login in `src/a.ts`:\n- add someTest\n1. 修复 it</ccg-command>',
  "an agent's plan": '# Plan\n## Subtasks\n- [ ] **a**: `b/`, `c.js`\n- d: e/{f,g}, h\n## Risks\n',
  secrets: [
    `ghp_${VALUE} api_key: str = "${VALUE}" DB_PASSWORD=${VALUE}`,
    `curl -u a:${VALUE} https://b:${VALUE}@c.io?sig=${VALUE} Authorization: Bearer eyJ${VALUE}.ey${VALUE}.${VALUE}`,
    `mysql -p${VALUE} d:${VALUE}@tcp( jwt.sign(e, '${VALUE}') f.login(g, "${VALUE}") 1234567:AA${VALUE}`,
    `---\nkind: Secret\ndata:\n  h: ${btoa(VALUE)}`,
    privateKey().slice(0, 170),
  ].join('\n'),
  'environment file': '# a\nexport AUTH_URL=https://b.test/c\nTOKEN_TTL="60s" # d\nE=\'f\ng\'\n',
  'line rules': `  it.only('a')\nif (b) { debugger; } // c\n"\u2068d\u2069 \u202e"\n${CONFLICT}`,
  JSON: '// a\n{"b": [1, NaN, {{ c }}, $D], "e": {"f": "\\n"},}',
  YAML: '%TAG !u! a:\n--- !u!1 &b\nc: &d {e: [f, "g"]}\nh:\n  - <<: *d\n  - |\n    i\n',
  TOML: '[a.b]\nc = [1, { d = "e" }]\n[[f]]\ng = """\nh"""\ni = 1979-05-27\n',
  'terminal text': 'a \x1b[31mword\x1b[0m 文字 👩‍👩‍👧 e\u0301\n\tb',
}

const CRATE = '[[package]]\nname = "a"\nversion = "1.0.0"\n'

export const LOCK_FILES = {
  'package-lock.json': json({
    lockfileVersion: 3,
    packages: { '': { dependencies: { a: '^1' } }, 'node_modules/a': { version: '1.0.0', resolved: 'git+ssh://b#c' } },
  }),
  'pnpm-lock.yaml':
    "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a:\n        version: 1.0.0(b@2)\npackages:\n  a@1.0.0:\n    resolution: {tarball: 'https://c/d'}\n",
  'yarn.lock': '"a@^1", "a@npm:b@1":\n  version "1.0.0"\n  resolved "https://c/a.tgz#d"\n  dependencies:\n    e "^2"\n',
  'Cargo.lock': `${CRATE}dependencies = ["b 1 (c)"]\n${CRATE}source = "git+https://d#${A}"\n`,
  'poetry.lock': `${CRATE}[package.source]\ntype = "git"\nurl = "https://b"\nresolved_reference = "${A}"\n`,
  'uv.lock': `version = 1\n${CRATE}source = { editable = "." }\ndependencies = [{ name = "a" }]\n${CRATE}source = { registry = "b" }\n`,
  'go.mod': 'module a\nrequire (\n\tb/c v1.0.0 // indirect\n)\nreplace b/c => d v2.0.0\n',
  'requirements.txt':
    '-i https://a/b\nc[d] >=1.0, <2 ; e == "f" \\\n  --hash=g\n  # via h (setup.py)\n-e git+https://i/j.git@k#egg=l\n',
  'packages.lock.json': json({ version: 1, dependencies: { net8: { A: { type: 'Direct', resolved: '1.0.0' } } } }),
}

export const CODE = {
  'a.ts':
    'import { a } from \'./b\'\n/** c */\nexport async function d<E>(req: F[], g = /h[/]/): Promise<E> {\n  return eval(`i ${req.query.j}`) + "k\\""\n}\n',
  'a.py':
    'import os\nclass A(B):\n    def c(self, d: list[int] = 1):\n        """E."""\n        os.system(f"g {d["h"]}" + \'i %s\' % d)  # j\n',
  'a.go':
    'package a\nimport "b/c"\n// D does.\nfunc (e *F) D(g []int) error {\n\treturn db.Query(fmt.Sprintf(`select a from b where c = %s`, g))\n}\n',
  'a.rs':
    'use a::{b, c};\n/* d /* e */ */\npub fn f<\'g>(h: &\'g str) -> Vec<u8> {\n    Command::new("sh").arg("-c").arg(format!(r#"i {}"#, h))\n}\n',
  'A.java':
    'class A implements X509TrustManager {\n  public void checkServerTrusted(B[] c, String d) {\n    // e\n  }\n  static int f = g("h");\n}\n',
  'a.cs':
    'namespace A;\nclass B {\n  public List<int> C(string d) => new SqlCommand($"select e from f where g = {Request.Query["h"]}" + @"i""");\n}\n',
  'a.cpp':
    '#include "a.h"\n#define B(c) /* d */ c\nstatic int e(char *f, int g[]) {\n  strcpy(f, R"(h)");\n  return system(argv[1]);\n}\n',
}
