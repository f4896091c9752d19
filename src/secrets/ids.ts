// A UUID or a digest is a credential only where its name leaves no doubt: most such values are ids.
const UUID = /^[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}$/i
const DIGEST = /^(?:[a-f\d]{32}|[a-f\d]{40}|[a-f\d]{64}|[a-f\d]{128})$/i
// Those whose keys have no prefix to know them by.
const VENDOR =
  /(?:^|_)(?:airbrake|algolia|amplitude|azure|browserstack|bugsnag|cloudflare|codecov|datadog|dd|deepl|github|gitlab|heroku|honeybadger|hubspot|ipstack|mailgun|mailjet|mixpanel|new_?relic|openai|(?:open)?weather|opsgenie|pagerduty|postmark|pusher|rollbar|sauce|segment|sentry|snyk|sonar|splunk|steam|tmdb|trello|twilio)(?:_|$)/
const CREDENTIAL =
  /(?:secret|token|password|passwd|credentials?|auth|authorization)(?:_?\d+|_(?:prod|production|live|dev|staging|value|hex))?$|(?:api|access|auth|private|app|secret|token)_?key|_key$/
const KEY_TO_A_RECORD = /(?:^|_)(?:session|storage|role|account)_key$/

/** Whether the value is a UUID or a digest whose name (in snake_case) may as well be that of an id. */
export function isLikelyAnId(
  { name, value, capitals }: { name: string; value: string; capitals: boolean },
  telling: boolean,
): boolean {
  if (!(UUID.test(value) || DIGEST.test(value)) || VENDOR.test(name)) return false
  if (!telling || (UUID.test(value) && KEY_TO_A_RECORD.test(name))) return true
  // An environment variable may say what it is for last, as in TOKEN_FOR_CI.
  return !capitals && !CREDENTIAL.test(name)
}
