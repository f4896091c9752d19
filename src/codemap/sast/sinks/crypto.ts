import { always, byArgument, type Judge, type Rule, unless, when } from '../sink.ts'

const off = always('high')
const setTo =
  (pattern: RegExp): Judge =>
  (subject) =>
    pattern.test(subject.follow(subject.args.at(-1) ?? subject.node).text) ? off(subject) : undefined
// Code that turns the check off under a condition usually does so at its user's request.
const optional =
  (judge: Judge): Judge =>
  (subject) => {
    const verdict = judge(subject)
    for (let node = subject.node.parent; verdict && node; node = node.parent) {
      if (/insecure|ignore|verif|skip|self.?signed|trust|unsafe/i.test(node.child('condition')?.text ?? ''))
        return { severity: 'low' }
    }
    return verdict
  }
const disabledBy = (pattern: RegExp): Judge => optional(setTo(pattern))
const ALWAYS_TRUE =
  /[-=]>\s*(?:true|\{\s*return true;\s*\})$|^delegate\s*\{\s*return true;|DangerousAccept|NoopHostnameVerifier|ALLOW_ALL|verify\([^)]*\)\s*\{\s*return true;/

export const tls: Rule = {
  kind: 'tls-disabled',
  sinks: {
    javascript: [
      { names: 'rejectUnauthorized= strictSSL=', judge: disabledBy(/^false$/) },
      { names: 'NODE_TLS_REJECT_UNAUTHORIZED=', judge: disabledBy(/^["'`]?0["'`]?$/) },
    ],
    python: [
      {
        names: 'verify= verify_ssl= verify_certs=',
        needs: /requests|httpx|aiohttp|urllib3|boto|[sS]ession|[eE]lasticsearch/,
        judge: (subject) =>
          /decode\(/.test(subject.context) || (subject.node.type === 'assignment' && !subject.receiver)
            ? undefined
            : disabledBy(/^False$/)(subject),
      },
      { names: 'check_hostname=', judge: disabledBy(/^False$/) },
      { names: 'verify_mode= cert_reqs=', judge: disabledBy(/^(?:ssl\.|["'])?CERT_NONE["']?$/) },
      { on: 'ssl', names: '_create_unverified_context', judge: optional(off) },
      { names: '_create_default_https_context=', judge: disabledBy(/_create_unverified_context$/) },
    ],
    go: [
      {
        names: 'InsecureSkipVerify=',
        judge: (subject) =>
          /Verify(?:PeerCertificate|Connection)/.test(subject.around) ? undefined : disabledBy(/^true$/)(subject),
      },
    ],
    rust: [
      { names: 'danger_accept_invalid_certs danger_accept_invalid_hostnames', judge: disabledBy(/^true$/) },
      { names: 'set_verify', judge: disabledBy(/SslVerifyMode::NONE$/) },
    ],
    java: [
      {
        names: 'setHostnameVerifier setDefaultHostnameVerifier setSSLHostnameVerifier hostnameVerifier',
        judge: disabledBy(ALWAYS_TRUE),
      },
      {
        names: 'X509TrustManager',
        judge: when(/checkServerTrusted\s*\([^)]*\)[^{]*\{\s*(?:\/\/.*[\r\n]\s*)*\}/, optional(off)),
      },
      {
        names: 'trustManager loadTrustMaterial',
        judge: when(/InsecureTrustManagerFactory|TrustAllStrategy|->\s*true/, optional(off)),
      },
    ],
    csharp: [
      {
        names:
          'ServerCertificateValidationCallback= ServerCertificateCustomValidationCallback= RemoteCertificateValidationCallback=',
        judge: disabledBy(ALWAYS_TRUE),
      },
    ],
    c: [
      {
        names: 'curl_easy_setopt',
        judge: when(/CURLOPT_SSL_VERIFY(?:PEER|HOST)/, disabledBy(/^(?:0L?|false|FALSE)$/)),
      },
      {
        names: 'SSL_CTX_set_verify SSL_set_verify',
        judge: when(/,\s*SSL_VERIFY_NONE\s*,/, optional(always('medium'))),
      },
    ],
  },
}

// What a hash is for decides whether its weakness matters, and the names around it are the only clue.
const hashed: Judge = ({ context }) => {
  if (/usedforsecurity\s*=\s*False|hmac|pbkdf/i.test(context)) return undefined
  if (/passw|passphrase|\bpwd\b/i.test(context)) return { severity: 'high' }
  return { severity: /cache|etag|checksum|fingerprint|uuid|gravatar|websocket/i.test(context) ? 'low' : 'medium' }
}
const ciphered = always('medium')
const naming =
  (algorithm: RegExp, judge: Judge): Judge =>
  (subject) =>
    byArgument(({ text }) => (algorithm.test(text) ? 'low' : undefined))(subject) && judge(subject)
const namedHash = naming(/^(?:md[245]|sha-?1?)$/i, hashed)
const namedCipher = naming(/^(?:des|3des|tripledes|rc[24]|arcfour|bf|blowfish)|^aes.*ecb|^aes$/i, ciphered)

export const hashes: Rule = {
  kind: 'weak-hash',
  sinks: {
    javascript: [
      { on: 'crypto', names: 'createHash', judge: namedHash },
      { on: 'crypto-js CryptoJS', names: 'MD5 SHA1', judge: hashed },
    ],
    python: [
      { on: 'hashlib', names: 'md5 sha1', judge: hashed },
      { on: 'hashlib', names: 'new', judge: namedHash },
      { on: 'MD2 MD4 MD5 SHA1', names: 'new', judge: hashed },
    ],
    go: [{ on: 'md4 md5 sha1', names: 'New Sum', judge: hashed }],
    rust: [{ on: 'md5 Md5 Sha1', names: 'compute new digest', judge: hashed }],
    java: [
      { on: 'MessageDigest', names: 'getInstance', judge: namedHash },
      { on: 'DigestUtils Hashing', names: 'md5 md5Hex sha1 sha1Hex', judge: hashed },
    ],
    csharp: [
      { on: 'MD5 SHA1', names: 'Create HashData', judge: hashed },
      { names: 'MD5CryptoServiceProvider SHA1CryptoServiceProvider SHA1Managed', judge: hashed },
    ],
    c: [{ on: '.', names: 'MD5 MD5_Init SHA1 SHA1_Init EVP_md5 EVP_sha1', judge: hashed }],
  },
}

export const ciphers: Rule = {
  kind: 'weak-cipher',
  sinks: {
    javascript: [
      { on: 'crypto', names: 'createCipheriv createDecipheriv', judge: namedCipher },
      { on: 'crypto', names: 'createCipher', judge: ciphered },
    ],
    python: [
      { on: 'DES DES3 ARC2 ARC4 Blowfish', names: 'new', judge: ciphered },
      { on: 'AES', names: 'new', judge: when(/MODE_ECB/, ciphered) },
      { on: 'algorithms modes', names: 'TripleDES ARC4 Blowfish ECB', judge: ciphered },
    ],
    go: [{ on: 'des rc4 blowfish', names: 'NewCipher NewTripleDESCipher', judge: ciphered }],
    rust: [
      {
        on: 'Des TdesEde3 Rc4 Cipher',
        names: 'new des_cbc des_ecb rc4 aes_128_ecb aes_256_ecb',
        judge: unless(/Cipher::new/, ciphered),
      },
    ],
    java: [{ on: 'Cipher', names: 'getInstance', judge: namedCipher }],
    csharp: [
      { on: 'DES TripleDES RC2', names: 'Create', judge: ciphered },
      { names: 'DESCryptoServiceProvider TripleDESCryptoServiceProvider RC2CryptoServiceProvider', judge: ciphered },
      { names: 'Mode=', needs: /CipherMode\.ECB/, judge: when(/CipherMode\.ECB/, ciphered) },
    ],
    c: [
      {
        on: '.',
        names: 'DES_ecb_encrypt DES_ncbc_encrypt RC4 EVP_des_ecb EVP_des_cbc EVP_rc4 EVP_aes_128_ecb EVP_aes_256_ecb',
        judge: ciphered,
      },
    ],
  },
}

const SECRET =
  /token(?!s|i[sz])|secret|passw|nonce|salt|\botp|[a-z]Otp|csrf|session_?(?:id|key)|api_?key|(?:reset|verification)_?code/i
const guessable: Judge = ({ context }) =>
  SECRET.test(context) && !/delay|jitter|sleep|timeout|expir/i.test(context) ? { severity: 'medium' } : undefined

export const randomness: Rule = {
  kind: 'weak-random',
  sinks: {
    javascript: [{ on: 'Math', names: 'random', needs: SECRET, judge: guessable }],
    python: [
      {
        on: 'random',
        names: 'random randint randrange choice choices getrandbits sample',
        needs: SECRET,
        judge: guessable,
      },
    ],
    go: [
      {
        on: 'math.rand math.rand.v2',
        names: 'Int Intn IntN Int31 Int63 Uint32 Uint64 Read',
        needs: SECRET,
        judge: guessable,
      },
    ],
    java: [{ on: 'Random() Math', names: 'nextInt nextLong nextBytes random', needs: SECRET, judge: guessable }],
    csharp: [{ on: 'Random() Random.Shared', names: 'Next NextBytes', needs: SECRET, judge: guessable }],
    c: [{ on: '. std', names: 'rand random', needs: SECRET, judge: guessable }],
  },
}
