/** Each flag as a check has it, and as V8 does. */
const FLAGS = [
  // Node 20 has only its dearest compiler for warm code, which would take a quarter of the processor time.
  ['--interrupt-budget=700000', '--interrupt-budget=67584'],
  // Most of what a check makes is kept, so collecting it often while the heap is small frees nothing.
  ['--semi-space-growth-factor=16', '--semi-space-growth-factor=2'],
  // Most expressions run more than once, and would be compiled twice: to bytecode, and then to machine code.
  ['--no-regexp-tier-up', '--regexp-tier-up'],
] as const

/** V8's defaults suit a server, and a check ends in seconds. Later versions of Node have other flags, and are left alone. */
export function tuneForShortRun(): void {
  if (!process.version.startsWith('v20.')) return
  const { setFlagsFromString } = process.getBuiltinModule('node:v8')
  for (const [flag] of FLAGS) setFlagsFromString(flag)
  // The bytecode that is kept at the exit is of use only under the flags that a run starts with.
  process.prependOnceListener('exit', () => FLAGS.forEach(([, usual]) => setFlagsFromString(usual)))
}
