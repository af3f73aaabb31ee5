import type { Reader } from '../reader.js'

// PLACEHOLDER
export const progressReader: Reader<object> = { id: 'progress', wants: () => false, read: () => undefined }
