import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

export interface Refusal {
  status: 401 | 403
  message: string
}

export interface Access {
  token: string
  refusal(request: IncomingMessage, url: URL): Refusal | undefined
  /** The `Set-Cookie` value that lets a browser drop the token from its address bar. */
  cookie(request: IncomingMessage): string
}

// Any port, so that one forwarded over SSH works. A rebound DNS name is none of these.
const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i

export function createAccess(): Access {
  // Browsers send a cookie to every port of a host, so it is not the token and cannot use the edit tools.
  const [token, pass] = [randomBytes(24).toString('hex'), randomBytes(24).toString('hex')]
  const cookieOf = ({ socket }: IncomingMessage): string => `ccg-${socket.localPort}=${pass}`
  return {
    token,
    cookie: (request) => `${cookieOf(request)}; HttpOnly; SameSite=Strict; Path=/`,
    refusal(request, url) {
      const { host = '', origin, authorization = '', cookie = '' } = request.headers
      if (!LOOPBACK.test(host)) return { status: 403, message: 'The Host must be 127.0.0.1 or localhost.' }
      if (origin !== undefined && origin !== `http://${host}`)
        return { status: 403, message: 'Requests from other origins are refused.' }
      const given = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? url.searchParams.get('token')
      const hasPass = (): boolean =>
        url.pathname !== '/mcp' && cookie.split('; ').some((each) => matches(each, cookieOf(request)))
      if (given === null ? hasPass() : matches(given, token)) return undefined
      return { status: 401, message: 'The token is missing or out of date. Open the address that `ccg serve` printed.' }
    },
  }
}

function matches(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)]
  return a.length === b.length && timingSafeEqual(a, b)
}
