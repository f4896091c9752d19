/** How the model stage of a review went. */
export interface ModelReview {
  /** False when a reviewer failed or was cut short, so that asking again could learn more. */
  complete: boolean
  /** What the user should know: one family only, a reviewer that failed, a spent budget. */
  warnings: string[]
  /** A proposed commit message. */
  message?: string
}
