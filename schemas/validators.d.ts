/** Compiled from the schemas in this folder by the build. */
declare module '#validators/*' {
  const validate: import('ajv').ValidateFunction
  export default validate
}
