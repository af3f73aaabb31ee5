import type { Program } from './program.js'

export const alwaysTrue: Program = { name: 'true', prepare: () => ({ run: () => ({ lines: [] }) }) }

export const alwaysFalse: Program = { name: 'false', prepare: () => ({ run: () => ({ lines: [], exitCode: 1 }) }) }
