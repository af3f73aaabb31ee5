import type { Reader } from '../reader.js'

// PLACEHOLDER
export const probeReader: Reader<object> = { id: 'probe', wants: () => false, read: () => undefined }
