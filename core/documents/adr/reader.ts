import type { Reader } from '../reader.js'

// PLACEHOLDER
export const adrReader: Reader<object> = { id: 'adr', wants: () => false, read: () => undefined }
