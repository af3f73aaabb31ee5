import type { Reader } from '../reader.js'

// PLACEHOLDER
export const frontMatterReader: Reader<object> = { id: 'front-matter', wants: () => false, read: () => undefined }
