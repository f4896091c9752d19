// How a name is tied to its value, in the languages and formats that people commit.

const LINKS = [
  /:[ \t][>|]-?\r?\n|:[ \t]&[\w-]{1,40}[ \t]|[ \t]=[ \t]\((?=\r?\n)/, // YAML blocks and anchors, Python's brackets
  /"\s\{\s(?:[^{}]{0,300}?\s)?default[ \t]{1,20}=|["'],[ \t]default=/, // Terraform, argparse
  /">|<\/key>\s{0,40}<string>|",\s{0,40}"[vV]alue":/, // Android resources, property lists, name and value in JSON
  /:[ \t]?&?[\w<>[\]]{1,16}(?:[ \t]\|[ \t]\w{1,9})?[ \t]=|[ \t]string[ \t]=/, // name: type = value
  /\\?["'`]?\]?[ \t]{0,40}(?:\[\][ \t]?=|=>|<-|[:?+]?=|:-?)/, // name = value
  /["'],|["']?\(|["']\)[ \t]\{|(?:["']\)?|!)?[ \t](?:\|\||\?\?|or)/, // set("name", value), setName(value), name || value
  /["']\s{1,40}(?:android:)?value=|\r?\n[ \t]{1,40}value:|>|[ \t]/, // XML, Kubernetes, #define and flags
]
// What makes a literal into bytes, an object or a list.
const WRAPPER = /\[\]byte\(|(?:String::from|Buffer\.from|SecretStr)\(|Field\((?:default=)?|\[|""|''|"(?=\\")/
const QUOTED = /(?:\r?\n[ \t]{1,40})?[bru@]?\\?["'`]([^\s"'`\\]{6,8192})\\?["'`]/
const BARE = /([^\s"'`\\,;<>()[\]{}&]{6,8192})/

/** From a keyword's end: the rest of the name, the link, and the value with quotes or without. */
export const ASSIGNMENT = new RegExp(
  `([\\w.-]{0,40})(${LINKS.map(({ source }) => source).join('|')})[ \\t]{0,40}(?:(?:${WRAPPER.source})?${QUOTED.source}|${BARE.source})`,
  'y',
)

/** The same in an environment file, where brackets and the like are part of the value. */
export const VARIABLE = /(?<=[A-Z])([A-Z\d_]{0,40})(=)([^\s"'`\\,<]{6,256})(?=\s|$)/y

/** Whether the link ties a name to a value at all, given the text before the name's keyword. */
export function isTied(before: string, link: string): boolean {
  // Two strings side by side are a name and its value in a call, and not in a list.
  if (link.endsWith(',')) return /\(\s*(?:"String", )?["'][\w.-]*$/.test(before)
  if (link === '">') return /\b(?:name|key)="[\w.-]*$/.test(before)
  // Inside an ARN, or Helm's digest of a secret.
  return !/\barn:aws[\w:-]*$|:\d{12}:$|checksum\/[\w-]*$/.test(before)
}

/** Whether it is `=` or the like. A space is one after a flag, or a variable's name in a Dockerfile or a shell. */
export const isDirect = (before: string, link: string): boolean =>
  /[=:<>]/.test(link) || (link === ' ' && /(?:\s--|\b(?:ENV|setx|setenv|set -g?x|configure set) )[\w-]*$/.test(before))
