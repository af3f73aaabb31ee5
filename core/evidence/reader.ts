import type { Reader } from '../documents/reader.js'

// PLACEHOLDER
export const provenanceReader: Reader<object> = { id: 'provenance', wants: () => false, read: () => undefined }
