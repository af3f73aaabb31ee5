/** The value stored under `key`, computed and stored first if there is none. */
export function memo<Key, Value>(
  store: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  compute: () => Value,
): Value {
  const known = store.get(key)
  if (known !== undefined || store.has(key)) return known as Value
  const value = compute()
  store.set(key, value)
  return value
}

/** A function that computes its value on the first call only. */
export function once<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined
  return () => (result ??= { value: compute() }).value
}

/** A function that computes its value once for each object, such as a Project, and keeps it as long as that lives. */
export function oncePer<Owner extends object, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>()
  return (owner) => memo(values, owner, () => compute(owner))
}

/** A function that computes its value once for each path. A repository has only so many, so all are kept. */
export function oncePerPath<Value>(compute: (path: string) => Value): (path: string) => Value {
  const values = new Map<string, Value>()
  return (path) => memo(values, path, () => compute(path))
}
