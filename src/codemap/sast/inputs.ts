import type { Family } from '../facts.ts'

export interface Inputs {
  /** The start of an expression that an outsider controls. */
  expression: RegExp
  /** A parameter that a framework fills from the request. */
  parameter?: RegExp
  /** What stands before a handler, all of whose parameters come from the request. */
  handler?: RegExp
}

/** Where outside input comes from, by language. */
export const INPUTS: Partial<Record<Family, Inputs>> = {
  javascript: {
    expression:
      /\b(?:(?:req|request|ctx|ctx\.request|c\.req)\??\.(?:query|params?|body|headers?|cookies|url|originalUrl|path|files?\b(?!\.path))|(?:(?:window|document)\.)?location\.(?:hash|search|href)|document\.(?:URL|referrer|cookie)|(?:\w+\.)*searchParams\.get|event\.(?:queryStringParameters|pathParameters))\b/,
    parameter: /@(?:Query|Param|Body|Headers)\(/,
  },
  python: {
    expression:
      /\b(?:(?:self\.|flask\.)?request\.(?:args|form|values|json|get_json|get_data|data|body|files|cookies|headers|GET|POST|FILES|COOKIES|query_params|path_params|match_info)\b|self\.get_argument\b|input\()/,
    handler: /@\w+\.(?:route|get|post|put|patch|delete)\((?![^)]*<(?:int|float|uuid):)/,
  },
  go: {
    expression:
      /\b(?:(?:r|req|request|c\.Request)\.(?:URL\.(?:Query|Path|RawQuery)|(?:Post)?Form(?:Value)?|PathValue|Header\.Get|Body)|(?:c|ctx)\.(?:Params?|(?:Default)?Query(?:Param)?|PostForm|FormValue|GetHeader)\(["`]\w*|mux\.Vars|chi\.URLParam)\b/,
  },
  rust: {
    expression: /\b(?:req|request)\.(?:match_info|query_string|uri|headers)\b/,
    parameter: /:\s*(?:\w+::)*(?:Path|Query|Form|Json)</,
  },
  java: {
    expression:
      /\b\w*(?:[rR]eq|[rR]equest)\.get(?:Parameter\w*|Header|QueryString|Cookies|InputStream|Reader|PathInfo|RequestURI)\b|\b\w+\.getOriginalFilename\b/,
    parameter: /@(?:Request(?:Param|Body|Header)|PathVariable|CookieValue|(?:Query|Path|Form|Header)Param)\b/,
  },
  csharp: {
    expression:
      /\b(?:\w+\.)*Request(?:\.(?:Query(?:String)?|Form|Params|Headers|Cookies|Body|InputStream|RouteValues)\b|\[)/,
    parameter: /\[From(?:Query|Body|Route|Form|Header)\b/,
    handler: /\[Http(?:Get|Post|Put|Patch|Delete)\b/,
  },
  c: { expression: /\b(?:argv\s*\[|getenv\s*\(\s*"(?:QUERY_STRING|PATH_INFO|HTTP_))/ },
}
