import type { Reader } from '../reader.js'

// PLACEHOLDER
export const suppressionsReader: Reader<object> = { id: 'suppressions', wants: () => false, read: () => undefined }
