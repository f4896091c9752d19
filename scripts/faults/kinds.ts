// Each kind of fault is a shell command, run while one process of the scenario waits at a point.
import { shellQuote } from '../../src/text.ts'

export interface Kind {
  strike(root: string): string
  /** Ends the fault. A brief one ends a few points later, so that the work goes on after an error. */
  lift?(root: string): string
  brief?: boolean
  /** The folder for temporary files lies on the repository's disk. */
  sharesDisk?: boolean
  /** Git cannot remove its own lock files after this, and tells the user to. */
  strandsLocks?: boolean
}

/** Prints the ids of the scenario's processes: those in this namespace that carry the tripwire. */
export const LIST_PROCESSES = "grep -lsz '^TRIP_LOG=' /proc/[0-9]*/environ | cut -d/ -f3"

const filler = (root: string): string => shellQuote(`${root}/.git/filler`)
const gitDir = (root: string): string => shellQuote(`${root}/.git`)

const full: Kind = {
  strike: (root) => `cat /dev/zero >${filler(root)} 2>/dev/null`,
  lift: (root) => `rm -f ${filler(root)}`,
}

export const KINDS: Record<string, Kind> = {
  'kill one': { strike: () => 'kill -9 $PPID', strandsLocks: true },
  'kill group': { strike: () => 'kill -9 0', strandsLocks: true },
  // All are stopped first, or the watchdog would see the others die.
  'kill all': {
    strike: () => `all=$(${LIST_PROCESSES}); kill -STOP $all 2>/dev/null; kill -9 $all 2>/dev/null`,
    strandsLocks: true,
  },
  full,
  'full with tmp': { ...full, sharesDisk: true },
  'briefly full': { ...full, sharesDisk: true, brief: true },
  'read-only': {
    strike: (root) => `mount --bind -o ro ${gitDir(root)} ${gitDir(root)}`,
    lift: (root) => `! mountpoint -q ${gitDir(root)} || umount ${gitDir(root)}`,
    strandsLocks: true,
  },
}
