/**
 * Every run shares one QuickJS context, since a new one costs more than the run. So that nothing can pass
 * from one thread to another through a global or a prototype, everything reachable from them is frozen.
 */

/** Assigning one of these on an ordinary object would fail once the prototype that has it is frozen. */
const OFTEN_OVERRIDDEN = ["name", "message", "constructor", "toString", "toJSON", "valueOf"];

export function harden(...roots: unknown[]): void {
  const hidden = [
    async () => {},
    function* () {},
    async function* () {},
    [].values(),
    new Map().keys(),
    new Set().keys(),
  ];
  const reachable = new Set([...roots, ...hidden, ""[Symbol.iterator](), "".matchAll(/./g)]);
  for (const value of reachable) {
    if (Object(value) !== value) continue;
    const object = value as object;
    reachable.add(Object.getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) {
      const { value: held, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
      reachable.add(held).add(get).add(set);
    }
    if (object === Object.prototype || object === Error.prototype || object instanceof Error)
      allowOverriding(object);
    Object.freeze(object);
  }
}

function allowOverriding(prototype: object): void {
  for (const key of OFTEN_OVERRIDDEN.filter((name) => Object.hasOwn(prototype, name))) {
    const inherited: unknown = Reflect.get(prototype, key);
    Object.defineProperty(prototype, key, {
      get: Object.freeze(() => inherited),
      set: Object.freeze(function (this: object, value: unknown) {
        Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      }),
    });
  }
}
