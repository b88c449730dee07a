const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const UUID_LENGTH = 36;

function renamed<T>(json: T, names: ReadonlyMap<string, string>): T {
  if (names.size === 0 || json === null) return json;
  if (typeof json === "string") {
    if (json.length < UUID_LENGTH) return json;
    return (names.get(json) ?? json.replace(UUID, (name) => names.get(name) ?? name)) as T;
  }
  if (typeof json !== "object") return json;
  if (Array.isArray(json)) return json.map((part) => renamed(part, names)) as T;
  const copy = { ...json };
  for (const key in copy) copy[key] = renamed(copy[key], names);
  return copy;
}

/**
 * Gives a run's tokens the same names as every other run's, for the model follower alone. The model remembers scripts
 * by their arguments, so it then hardly ever runs Lua. Sound where tokens are only compared for equality.
 */
export class TokenAliases {
  private readonly byToken = new Map<string, string>();
  private readonly byAlias = new Map<string, string>();

  add(token: string): void {
    const alias = `a11a5000-0000-0000-0000-${String(this.byToken.size).padStart(12, "0")}`;
    this.byToken.set(token, alias);
    this.byAlias.set(alias, token);
  }

  hide<T>(json: T): T {
    return renamed(json, this.byToken);
  }

  reveal<T>(json: T): T {
    return renamed(json, this.byAlias);
  }
}
