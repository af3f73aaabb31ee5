// The action's inputs, which action.yml puts in the environment.

/** The action cannot do its job, for a cause that the workflow's author can mend. */
export class ActionError extends Error {}

/** @param {string} name */
export function textInput(name) {
  return process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() ?? ''
}

/** @param {string} name */
export function listInput(name) {
  return textInput(name)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}

/** @param {string} name */
export function switchInput(name) {
  const value = textInput(name)
  if (!/^(true|false|)$/i.test(value)) throw new ActionError(`The input ${name} must be true or false, not "${value}".`)
  return value.toLowerCase() === 'true'
}
