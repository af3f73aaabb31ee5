// A `.remarkrc` in JSON or YAML can name only a default export.
export { strict as default } from './preset.js'
