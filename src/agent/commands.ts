export interface AgentCommand {
  /** As typed after the slash. */
  name: string
  description: string
  /** The arguments, as the agent's menu shows them. */
  hint: string
  /** What the model is told, under templates/agent/commands/. `$ARGUMENTS` stands for what the user typed. */
  template: string
}

/** The commands that `install --agent` adds. The prompt hook sees each call first, as `event.command`. */
export const AGENT_COMMANDS: AgentCommand[] = [
  {
    name: 'supervisor',
    description: 'Switch the check of finished work on or off for this session',
    hint: '[on|off]',
    template: 'supervisor.md',
  },
  {
    name: 'ccg:go',
    description: 'Work on a request as a task, with a strategy that fits its size and risk',
    hint: 'REQUEST | approve | waive | pause | resume | abandon',
    template: 'go.md',
  },
]

/** Codex has no commands, but skills, whose names take no colon. */
export const skillName = (name: string): string => name.replace(':', '-')

/** Gemini expands a command before any hook sees it, so its text starts with this. */
export const commandTag = (name: string, args: string): string => `<ccg-command name="${name}">${args}</ccg-command>`

/** The command of ours that a prompt calls: `/name`, `$skill-name`, or Gemini's expansion. */
export function calledCommand(prompt: string): { name: string; args: string } | undefined {
  const [, called, args = ''] =
    /^\s*<ccg-command name="(.+?)">(.*?)<\/ccg-command>/s.exec(prompt) ?? /^\s*[/$](\S+)(.*)/s.exec(prompt) ?? []
  const command = AGENT_COMMANDS.find(({ name }) => called === name || called === skillName(name))
  return command && { name: command.name, args: args.trim() }
}
