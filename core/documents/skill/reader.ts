import type { Reader } from '../reader.js'

// PLACEHOLDER
export const skillReader: Reader<object> = { id: 'skill', wants: () => false, read: () => undefined }
