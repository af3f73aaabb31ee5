import type { Reader } from '../reader.js'

// PLACEHOLDER
export const citationsReader: Reader<object> = { id: 'citations', wants: () => false, read: () => undefined }
