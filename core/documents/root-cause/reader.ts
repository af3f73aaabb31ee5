import type { Reader } from '../reader.js'

// PLACEHOLDER
export const rootCauseReader: Reader<object> = { id: 'root-cause', wants: () => false, read: () => undefined }
