import type { ValidateFunction } from 'ajv'

/** What each `#validators/NAME` is. The build compiles them from the schemas in this folder. */
declare const validate: ValidateFunction
export default validate
