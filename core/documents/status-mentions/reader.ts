import type { Reader } from '../reader.js'

// PLACEHOLDER
export const statusMentionsReader: Reader<object> = { id: 'status-mentions', wants: () => false, read: () => undefined }
