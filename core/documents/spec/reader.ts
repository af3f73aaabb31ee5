import type { Reader } from '../reader.js'

// PLACEHOLDER
export const specReader: Reader<object> = { id: 'spec', wants: () => false, read: () => undefined }
