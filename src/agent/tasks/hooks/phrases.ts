// Only a prompt that says nothing else approves: "yes" may answer any question, and "approve, but" is no approval.
const APPROVAL =
  /^(?:[/$]ccg[:-]go +approve\b.*|(?:i +|plan +)?approved?(?: +(?:it|(?:the +|this +)?plan))?|lgtm|(?:批准|同意)(?:计划|方案)?)[.!。！]*$/i

export const isApproval = (text: string): boolean => APPROVAL.test(text.trim())

const GO_ON =
  /^(?:(?:yes|y|ok|okay|sure|please|go on|go ahead|continue|proceed|do it|try again|继续|好的?|可以|是的?)[\s,.!，。！]*)+$/i

/** Whether a prompt asks for nothing of its own. */
export const isFollowUp = (text: string): boolean => isApproval(text) || (text.length < 40 && GO_ON.test(text.trim()))

/** Whether a message ends by asking something. */
export const asks = (text: string): boolean => /[?？][\s*_)"”]*$/.test(text.slice(-20))
