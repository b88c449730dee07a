import { MAX_ROOM_THREADS } from "../../../server/wire/room-limits.ts";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";

const COUNTS = Array.from({ length: MAX_ROOM_THREADS - 1 }, (_, index) => index + 2);

export function ThreadCount({
  value,
  onChange,
}: {
  readonly value: number;
  onChange(threads: number): void;
}) {
  const t = useMessages(messages);
  return (
    <label className="field inline">
      {t("teacher.threads")}
      <select className="input" value={value} onChange={({ target }) => onChange(Number(target.value))}>
        {COUNTS.map((count) => (
          <option key={count}>{count}</option>
        ))}
      </select>
    </label>
  );
}
