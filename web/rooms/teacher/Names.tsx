import { useLayoutEffect, useRef, useState } from "react";
import type { RosterEntry } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";

const MOST_NAMED = 60;

/** As many nicknames as fit, newest first, and a count of the others. */
export function Names({ learners }: { readonly learners: readonly RosterEntry[] }) {
  const t = useMessages(messages);
  const list = useRef<HTMLUListElement>(null);
  const [fitting, setFitting] = useState(MOST_NAMED);

  useLayoutEffect(() => {
    const box = list.current;
    if (!box || learners.length === 0) return;
    const fits = (name: HTMLElement) => name.offsetTop + name.offsetHeight <= box.clientHeight + 1;
    const measure = () => setFitting([...box.querySelectorAll("li")].filter(fits).length);
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    return () => observer.disconnect();
  }, [learners]);

  return (
    <>
      <ul ref={list} className="plain-list names">
        {learners
          .slice(-MOST_NAMED)
          .reverse()
          .map(({ id, name }, index) => (
            <li key={id} aria-hidden={index >= fitting}>
              <bdi>{name}</bdi>
            </li>
          ))}
      </ul>
      {learners.length > fitting && (
        <p className="muted">{t("more", { count: learners.length - fitting })}</p>
      )}
    </>
  );
}
