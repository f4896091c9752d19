/** Tokens whose fixed mark is not at the start: the mark, what precedes it and what follows it. */
export const MARKED: [kind: string, mark: string, before: RegExp, after: RegExp][] = [
  ['Azure AD client secret', 'Q~', /[\w~.-]{3}\d/, /[\w~.-]{31,34}/],
  ['Azure service key', 'JQQJ99', /[a-z\d]{52}/i, /[a-z\d]{26}/i],
  ['Firebase server key', ':APA91b', /AAAA[\w-]{7}/, /[\w-]{134}/],
  ['Mailchimp key', '-us', /[a-f\d]{32}/, /\d{1,2}/],
  ['MaxMind licence key', '_mmk', /[a-z\d]{6}_[a-z\d]{29}/i, /(?:)/],
  ['Telegram bot token', ':AA', /(?:bot)?\d{6,12}/, /[\w-]{32,33}/],
  ['Terraform Cloud token', '.atlasv1.', /[a-z\d]{14}/i, /[\w=-]{60,}/],
]
