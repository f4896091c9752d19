/** Text between tags that it cannot close or imitate. */
export const tagged = (tag: string, text: string): string =>
  `<${tag}>\n${text.replace(/<(?=\/?ccg-)/gi, '&lt;')}\n</${tag}>`
