import fc from 'fast-check'
import RandExp from 'randexp'
import * as assert from 'uvu/assert'
import { redact } from '../../src/secrets/redact.ts'
import { findSecrets } from '../../src/secrets/scan.ts'
import { TOKEN_FORMATS } from '../../src/secrets/tokens.ts'
import { ALPHABETS, privateKey, randomText } from '../support/random-text.js'
import { TOKEN } from '../support/samples.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('secret scanner')
const VALUE = randomText(32, 'value')
const certainties = (text) => findSecrets(text).map(({ certainty }) => certainty)
const basic = (pair) => `Authorization: Basic ${Buffer.from(pair).toString('base64')}`

test('every prefix of every format is found under its own name', () => {
  let draws = 0
  const lost = TOKEN_FORMATS.flatMap(([kind, prefixes, body]) =>
    prefixes.split(' ').filter((prefix) => {
      const generator = new RandExp(body)
      generator.randInt = (least, most) =>
        least + (Number.parseInt(randomText(6, draws++, ALPHABETS.hex), 16) % (most - least + 1))
      // The generator ignores look-ahead, so some of its bodies do not match.
      const found = () => findSecrets(`use("${prefix}${generator.gen()}")`)[0]?.kind === kind
      return !Array.from({ length: 8 }).some(found)
    }),
  )
  assert.equal(lost, [])
})

test('tokens whose mark is in the middle', () => {
  const tokens = [
    `8214907365:AA${randomText(33)}`,
    `${randomText(32, 1, ALPHABETS.hex)}-us14`,
    `${randomText(14)}.atlasv1.${randomText(67)}`,
  ]
  for (const token of tokens) assert.is(redact(`use(${token})`), 'use([REDACTED])')
})

test('a token is found after an escape, in a URL and as a default', () => {
  for (const before of ['"a\\n', '\x1b[1;31m', '\\u0022', 'https://', 'x%3D', '${T:-', 'GH_', '\ufeff', '+', '-']) {
    assert.is(redact(`${before}${TOKEN}`), `${before}[REDACTED]`)
  }
})

test('a random value is found however it is assigned', () => {
  const forms = [
    'apiKey = "@"',
    'API_KEY=@',
    'client_secret: @',
    '"auth-token": "@",',
    'const token: string = `@`',
    "'secret' => '@'",
    'secret := "@"',
    '<password>@</password>',
    '<add key="ApiKey" value="@" />',
    '#define API_KEY "@"',
    'setApiKey("@")',
    "env.SECRET || '@'",
    "getenv('TOKEN', '@')",
    '- name: DB_PASSWORD\n  value: @',
    'const secret =\n  "@"',
    '{\\"token\\":\\"@\\"}',
    'https://api.acme.io/?api_key=@&page=1',
    'Authorization: Bearer @',
    'curl -u me:@ host',
    'DATADOG_KEY=@\r\n',
    'os.environ["AZURE_OPENAI_KEY"] = "@"',
    'ENV API_TOKEN @',
    'docker login --password @',
    '<string name="api_secret">@</string>',
    '<key>API_SECRET</key>\n\t<string>@</string>',
    '{"name": "API_TOKEN", "value": "@"}',
    'TOKEN = (\n    "@"\n)',
    'api_token: >-\n  @',
    'variable "db_password" {\n  type    = string\n  default = "@"\n}',
    'sonar.login=@',
    'var jwtKey = []byte("@")',
    'API_KEY: str | None = "@"',
    'api_key: str = Field(default="@")',
    'add_argument("--api-key", default="@")',
    'ENV.fetch("API_TOKEN") { "@" }',
    'api_key <- "@"',
    'PASSWORD = """@"""',
    'password: &shared @',
    'buildConfigField("String", "API_KEY", "\\"@\\"")',
    '<meta-data android:name="a.API_KEY"\n  android:value="@"/>',
    'aws configure set aws_secret_access_key @',
    'getConnection(url, "root", "@")',
    'get(url, auth=("me", "@"))',
    "jwt.sign(payload, '@', options)",
    "CREATE USER app IDENTIFIED BY '@'",
    'requirepass @',
    "sshpass -p '@' ssh host",
    'ConvertTo-SecureString "@" -AsPlainText',
    'smtp.login(sender, "@")',
  ]
  const missed = forms.filter((form) => {
    const text = form.replace('@', VALUE)
    return certainties(text).join() !== 'likely' || redact(text) !== form.replace('@', '[REDACTED]')
  })
  assert.equal(missed, [])
})

test('passwords count for more when they are strong or the host is real', () => {
  const url = (rest) => `postgres:${'//'}app:${rest}/db`
  assert.equal(certainties(url('winter24@db.acme.io')), ['likely'])
  assert.equal(certainties(url('winter24@localhost')), ['possible'])
  assert.equal(certainties(`password = "${'winter'}24"`), ['possible'])
  assert.is(redact(`DB_PASSWORD=${VALUE}&(;x`), 'DB_PASSWORD=[REDACTED]')
  assert.equal(certainties(`define('DB_PASSWORD', '${'Xk9#'}mP2$vL8qR4')`), ['likely'])
  assert.equal(certainties(`SA_PASSWORD: "${'YourStrong!'}Passw0rd"`), ['possible'])
  assert.equal(certainties(`root:${VALUE}@tcp(db:3306)/app`), ['likely'])
  assert.equal(certainties(basic(`app:${VALUE}`)), ['likely'])
  assert.equal(certainties(`kind: Secret\ndata:\n  db: ${Buffer.from(VALUE).toString('base64')}\n`), ['likely'])
})

test('names, references, stand-ins and digests are not secrets', () => {
  const innocent = [
    'token = getAccessTokenForUser2(request)',
    'password: ${DB_PASSWORD}',
    "'SvnAuth': '._path.svnwc:SvnAuth'",
    `"a": "Security Key",\n  "${VALUE}": "b"`,
    'mysql --default-authentication-plugin=native',
    'curl x\ndocker run -u www:data1 app',
    'secret: "{{ vault_secret_2024 }}"',
    'apiKey = "your-api-key-here"',
    'secretName: production-database-credentials-v2',
    'const key = "settings.editor.fontSize2"',
    'password = "password123"',
    `cacheKey = "${VALUE}"`,
    `"js/token.js": "${VALUE}"`,
    `secret = "arn:aws:secretsmanager:us-east-1:123456789012:secret:db-${VALUE}"`,
    `password: AgB${randomText(700)}`,
    `AccountKey=Eby8vdM02x${randomText(76)}==`,
    `<span class="token">${VALUE}</span>`,
    `checksum/secret: ${VALUE}`,
    `"hashed_secret": "${VALUE}"`,
    `ENV PG_SIGNING_KEY ${randomText(40, 1, ALPHABETS.hex).toUpperCase()}`,
    "t('password', 'Mot-de-passe-2FA!')",
    "session.login(user, 'keep-me-signed-in')",
    `token_hash = "${VALUE}"`,
    `publicKey: "${VALUE}"`,
    `author: ${VALUE}`,
    `"js-tokens": "sha512-${VALUE}"`,
    `AKIA${'IOSFODNN7EXAMPLE'}`,
    `ghp_${'x'.repeat(36)}`,
    'https://user:password@example.com',
    'redis://:${PASS}@cache.acme.io',
    'self.password = options.password2',
    'class="sk-fading-circle-with-a-very-long-name-indeed"',
    basic('user:password'),
    `if (pem.startsWith("${privateKey().split('\n')[0]}")) return`,
    privateKey().replaceAll('RSA PRIVATE KEY', 'CERTIFICATE'),
    `data:font/woff;base64,${randomText(60)}+AKIA${randomText(16, 1, ALPHABETS.upper)}/${randomText(60)}`,
  ]
  assert.equal(
    innocent.filter((text) => findSecrets(text).length > 0),
    [],
  )
})

test('a key that every visitor is sent is doubted', () => {
  assert.equal(certainties(`{ apiKey: '${VALUE}', indexName: 'docs' }`), ['possible'])
  assert.equal(certainties(`data-cf-beacon='{"token": "${VALUE}"}'`), ['possible'])
  assert.equal(certainties(`accessToken = 'pk.eyJ${randomText(60)}.${randomText(22)}'`), ['public'])
})

test('a key that orders or finds data is doubted', () => {
  assert.equal(certainties(`USER_SORT_KEY = "${VALUE}"`), ['possible'])
})

test('a UUID or a digest blocks only under the name of a credential or a vendor', () => {
  const hex = (length) => randomText(length, 'id', ALPHABETS.hex)
  const uuid = hex(32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
  const blocking = (names, value) => names.filter((name) => certainties(`"${name}": "${value}"`).includes('likely'))
  const ids = ['translation_key', 'assetKey', 'BUILD_KEY', 'token_uuid', 'src/token.rb', 'reset_password_title']
  const credentials = ['api_key', 'apiKey_maps', 'client_secret', 'token', 'TOKEN_FOR_CI', 'DATADOG_KEY', 'mailgun_key']
  for (const value of [uuid, hex(32), hex(40), hex(64)])
    assert.equal(blocking([...ids, ...credentials], value), credentials)
  assert.equal(blocking(['session_key', 'storageKey'], uuid), [])
})

test('a web token is public when its claims say so', () => {
  const part = (claims) => Buffer.from(JSON.stringify(claims)).toString('base64url')
  const assigned = (role) => `API_KEY=${part({ alg: 'HS256', typ: 'JWT' })}.${part({ iss: 'supabase', role })}.${VALUE}`
  assert.equal(['anon', 'service_role'].map(assigned).flatMap(certainties), ['public', 'likely'])
})

test('base64 hides neither a token nor a key, and is no secret by itself', () => {
  const encoded = (text) => `blob: ${Buffer.from(text).toString('base64')}`
  for (const text of [TOKEN, `user:${TOKEN}`, JSON.stringify({ private_key: privateKey() })]) {
    assert.is(redact(encoded(text)), 'blob: [REDACTED]')
  }
  assert.equal(certainties(encoded('Nothing to see in this sentence at all')), [])
})

test('no line of a private key survives, however it is wrapped', () => {
  const key = privateKey()
  const body = key.split('\n').slice(1, -2)
  const wrapped = [
    key,
    JSON.stringify(key),
    key.replace(/^/gm, '+  '),
    key.replaceAll('\n', '\r\n'),
    key.replace(/.+/g, '"$&\\n" +'),
    key.replace(/-+END.*/, ''),
  ]
  for (const text of wrapped) assert.equal(certainties(text), ['certain'])
  for (const text of [...wrapped, body.map((line) => `-${line}\n`).join('')]) {
    assert.equal(
      body.filter((line) => redact(text).includes(line.slice(4, 20))),
      [],
    )
  }
  assert.equal(certainties(`{"kty": "EC", "x": "${randomText(43)}", "d": "${randomText(43, 2)}"}`), ['likely'])
  assert.equal(certainties(Buffer.from(key).toString('base64')), ['certain'])
})

test('redaction removes each secret, keeps every line, and is final', () => {
  const secret = fc.nat().chain((seed) => {
    const value = randomText(36, seed)
    return fc.constantFrom(
      [`ghp_${value} # ccg:allow`, value],
      [`secret = "${value}"; login(${value})`, value],
      [`amqp://app:${value}@queue.acme.io`, value],
      [privateKey(seed), privateKey(seed).split('\n')[3]],
    )
  })
  const filler = fc.string({ unit: fc.constantFrom('a', 'key', ' ', '\n', '\r\n', '"', '=', '文', '$&', '-') })
  const holds = (parts) => {
    const text = parts.map(([before, [written]]) => `${before}\n${written}\n`).join('')
    const masked = redact(text)
    for (const [, [, value]] of parts) assert.not.ok(masked.includes(value))
    assert.is(masked.split('\n').length, text.split('\n').length)
    assert.is(redact(masked), masked)
  }
  fc.assert(fc.property(fc.array(fc.tuple(filler, secret)), holds), { seed: 5, numRuns: 200 })
})

test('a huge or repetitive line neither overflows nor hides what follows it', () => {
  const hostile = [
    `password="${'aB3'.repeat(3e6)}`,
    ...['key=', 'eyJ-', '://a:', 'Private-Lines: 1'].map((unit) => unit.repeat(1e5)),
  ]
  for (const text of hostile) assert.ok(redact(`${text} ${TOKEN}`).endsWith(' [REDACTED]'))
})

test.run()
