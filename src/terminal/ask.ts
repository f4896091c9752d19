import type { Key } from 'node:readline'
import { ReadStream } from 'node:tty'
import { openKeyboard } from './tty.ts'

/** Offers labelled choices. Undefined when nobody is there to ask; `onCancel` after Ctrl-C or Escape. */
export async function choose<Choice extends string>(
  message: string,
  choices: Record<Choice, string>,
  onCancel: NoInfer<Choice>,
): Promise<Choice | undefined> {
  const options = Object.entries<string>(choices).map(([name, label]) => ({ name, message: label }))
  return ask({ type: 'select', message, choices: options }, onCancel)
}

/** A yes or no, with no as the default. Undefined when nobody is there to ask. */
export const confirm = (message: string): Promise<boolean | undefined> => ask({ type: 'confirm', message }, false)

/** Reads a line without showing it. Undefined when nobody is there to ask. */
export const askHidden = (message: string): Promise<string | undefined> => ask({ type: 'password', message }, '')

async function ask<Answer>(question: object, onCancel: Answer): Promise<Answer | undefined> {
  const keyboard = openKeyboard()
  if (keyboard === undefined) return undefined
  const { default: enquirer } = await import('enquirer')
  const stdin = new ReadStream(keyboard)
  // Readline would close itself on Ctrl-C or Ctrl-D, and from Node 24 enquirer's own clean-up then throws.
  stdin.prependListener('keypress', (_, key: Key) => {
    key.ctrl &&= key.name !== 'c' && key.name !== 'd'
  })
  try {
    const options = { ...question, name: 'answer', stdin, stdout: process.stderr }
    return (await enquirer.prompt<{ answer: Answer }>(options as never)).answer
  } catch {
    return onCancel
  } finally {
    stdin.destroy()
  }
}
