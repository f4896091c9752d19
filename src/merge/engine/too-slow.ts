/** The time limit passed while a text was being parsed. */
export class TooSlow extends Error {}
