/** "2027-01-02 18:18". Swedish dates are ISO dates. */
export const localTime = (ts: string): string => new Date(ts).toLocaleString('sv').slice(0, 16)
