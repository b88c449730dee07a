import { Refused } from "./refused.ts";
import { FORMAT_VERSION, fieldOf, type Row, TABLES, type Table } from "./stored-format.ts";

export interface Rows {
  get<T extends Table>(table: T, key?: string): Row<T> | undefined;
}

/** A room's hash in memory, parsed. */
export class RoomState implements Rows {
  revision = 0;
  /** The characters in all its values. */
  size = 0;
  readonly #texts = new Map<string, string>();
  readonly #tables = new Map<string, Map<string, unknown>>(
    Object.keys(TABLES).map((name) => [name, new Map()]),
  );

  constructor({ revision = "0", ...fields }: Readonly<Record<string, string>>) {
    const { version = FORMAT_VERSION } = JSON.parse(fields[fieldOf("room")] ?? "{}");
    if (version !== FORMAT_VERSION) {
      throw new Refused(
        "unavailable",
        `This room has format ${version}; this Racelab reads ${FORMAT_VERSION}.`,
      );
    }
    this.revision = Number(revision);
    for (const [field, text] of Object.entries(fields)) this.set(field, text);
  }

  get<T extends Table>(table: T, key = ""): Row<T> | undefined {
    return this.all(table).get(key);
  }

  all<T extends Table>(table: T): ReadonlyMap<string, Row<T>> {
    return this.#tables.get(table) as Map<string, Row<T>>;
  }

  /** A field as Redis holds it, or false if it is absent. */
  text(field: string): string | false {
    return this.#texts.get(field) ?? false;
  }

  set(field: string, text: string | false): void {
    const colon = field.indexOf(":");
    const [table, key] = [field.slice(0, colon), field.slice(colon + 1)];
    const rows = this.#tables.get(table);
    if (!rows) return;
    this.size += (text || "").length - (this.text(field) || "").length;
    if (text === false) {
      rows.delete(key);
      this.#texts.delete(field);
    } else {
      rows.set(key, TABLES[table as Table].parse(JSON.parse(text)));
      this.#texts.set(field, text);
    }
  }
}
