/** Consecutive added lines. */
export interface AddedBlock {
  /** Of its first line, in the new version of the file. */
  line: number
  /** With the line endings as they are. */
  text: string
  /** The previous block was cut for size and this one carries on from it, perhaps in mid-line. */
  continues: boolean
}

export interface FileDiff {
  path: string
  /** Set for a rename. */
  oldPath?: string
  status: 'added' | 'modified' | 'deleted' | 'renamed'
  /** Octal; 000000 on the side where the file is absent. */
  mode: string
  oldMode: string
  /** Undefined for a deleted file. */
  blob?: string
  /** What each parent had, where it had the file. More than one only in a merge commit. */
  oldBlobs: string[]
  /** A changed line holds a NUL. Such a file counts no lines, but its blocks are still given. */
  binary: boolean
  blocks: AddedBlock[]
  added: number
  removed: number
  /** By how many bytes the file grew; negative when it shrank. */
  growth: number
  /** Names the paths, modes and exact changed lines (blob ids for a binary), and not where the lines are. */
  digest: string
}

export interface CommitDiff {
  commit: string
  files: FileDiff[]
}

/** Takes each block as it is read, instead of `file.blocks`, so that a file of any size needs little memory. */
export type BlockVisitor = (file: FileDiff, block: AddedBlock) => void
