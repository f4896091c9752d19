// Only a prompt that says nothing else approves: "yes" may answer any question, and "approve, but" is no approval.
const APPROVAL =
  /^(?:[/$]ccg[:-]go +approve\b.*|(?:i +|plan +)?approved?(?: +(?:it|(?:the +|this +)?plan))?|lgtm|(?:批准|同意)(?:计划|方案)?)[.!。！]*$/i

export const isApproval = (text: string): boolean => APPROVAL.test(text.trim())

/** Whether a message ends by asking something. */
export const asks = (text: string): boolean => /[?？][\s*_)"”]*$/.test(text.slice(-20))
