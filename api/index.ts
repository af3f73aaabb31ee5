export { check, type CheckOptions } from './check.js'
export type { Report } from '../core/lint/report/types.js'
