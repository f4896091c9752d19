/** The text with every secret that the scanner knows masked, line for line. */
export const redact = (text: string): string => text.replace(/\b(?:gh[pousr]_|AKIA|sk-)[\w-]{16,}/g, '[REDACTED]')
