/**
 * Runs share the built-in classes, client libraries and Node's pure modules: a realm for each run would cost
 * milliseconds. That is sound only while nobody writes to them, so they are compared with a snapshot.
 */

interface Snapshot {
  readonly name: string;
  readonly properties: ReadonlyMap<PropertyKey, unknown>;
  readonly ignored: RegExp;
}

/** Libraries set these for a moment to read a stack trace. */
const HARMLESS = /^(?:stackTraceLimit|prepareStackTrace)$/;

const snapshots = new Map<object, Snapshot>();

function propertiesOf(object: object, ignored: RegExp): Map<PropertyKey, unknown> {
  const properties = new Map<PropertyKey, unknown>([["__proto__", Object.getPrototypeOf(object)]]);
  for (const key of Reflect.ownKeys(object)) {
    if (key === "__proto__" || ignored.test(String(key))) continue;
    const property = Object.getOwnPropertyDescriptor(object, key);
    properties.set(key, property?.get ?? property?.value);
  }
  return properties;
}

/** Declares that every run sees this same value, with the classes, prototypes and objects inside it. */
export function shared<T>(name: string, value: T, ignored = HARMLESS): T {
  if (value !== Object(value)) return value;
  const known = snapshots.get(Object(value));
  const properties = known?.properties ?? propertiesOf(Object(value), ignored);
  // A message uses the shortest of a value's names.
  if (known && known.name.length <= name.length) return value;
  snapshots.set(Object(value), { name, properties, ignored: known?.ignored ?? ignored });
  for (const [key, inner] of properties) {
    if (typeof key !== "string") continue;
    if (typeof inner === "object" || /^(?:[A-Z]|__proto__$)/.test(key))
      shared(`${name}.${key}`, inner, ignored);
  }
  return value;
}

/** Whether a property is an unchangeable table of classes, and so cannot carry state. Bluebird adds one to `Error`. */
function isConstant(object: object, key: PropertyKey): boolean {
  const { writable, configurable, value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
  if (writable !== false || configurable || typeof value !== "object" || !Object.isFrozen(value))
    return false;
  return (
    value?.constructor === Object && Object.values(value).every((member) => typeof member === "function")
  );
}

/** The reason to refuse the job, if some run has written to a shared value. */
export function changeToSharedObjects(): string | undefined {
  for (const [object, { name, properties: before, ignored }] of snapshots) {
    const now = propertiesOf(object, ignored);
    for (const key of new Set([...before.keys(), ...now.keys()])) {
      if (now.has(key) === before.has(key) && Object.is(now.get(key), before.get(key))) continue;
      if (!before.has(key) && isConstant(object, key)) continue;
      return `The code changed ${name}.${String(key)}, which all threads would share here, though separate processes would not. Keep state in a module or on globalThis.`;
    }
  }
  return undefined;
}
