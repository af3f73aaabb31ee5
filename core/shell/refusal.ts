/** Thrown for what cannot be evaluated safely and exactly. Its message is the reason of an unchecked pipeline. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
}

export function refuse(reason: string): never {
  throw new Refusal(reason)
}

export function unsupported(feature: string): never {
  refuse(`${feature} is not supported`)
}

/** The result of `action`, or the refusal that it threw. */
export function attempt<Value>(action: () => Value): Value | Refusal {
  try {
    return action()
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}
