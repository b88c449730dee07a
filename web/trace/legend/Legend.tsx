import { memo } from "react";
import { useMessages } from "../../i18n/messages.ts";
import type { Scene } from "../layout/scene.ts";
import { type LegendItem, legendItemsOf } from "./items.ts";
import { messages } from "./messages.ts";
import "./legend.css";

/** The key to a chart. Its samples take the chart's own styles. */
export default memo(function Legend({ scene }: { readonly scene: Scene }) {
  const t = useMessages(messages);
  const items = legendItemsOf(scene);
  if (items.length === 0) return null;
  return (
    <ul className="legend plain-list" aria-label={t("legend")}>
      {items.map((item) => (
        <li key={item}>
          <svg className="chart-paint" viewBox="0 0 20 14" aria-hidden="true">
            <Sample item={item} solid={scene.detail === "crowd"} />
          </svg>
          {t(item)}
        </li>
      ))}
    </ul>
  );
});

function Sample({ item, solid }: { readonly item: LegendItem; readonly solid: boolean }) {
  switch (item) {
    case "stale":
      return <path className="stale strong" d="M0,7H18M13,3L18,7L13,11" />;
    case "lease":
      return <path className="lease" d="M0,0L20,14H0z" />;
    case "holding":
    case "mistaken":
      return <path className={item} d="M0,0H20V14H0z" />;
    case "shortfall":
      return (
        <>
          <path className="shortfall" d="M0,2H20V12H0z" />
          <path className="actual" d="M0,2H20" />
          <path className="due" d="M0,12H20" />
        </>
      );
    default: {
      const tone = item === "erased" ? "write" : item === "call" ? "plain" : item;
      if (solid) return <path className={`dot tone-${tone}`} d="M7,2H13V12H7z" />;
      return (
        <g className={`sample tone-${tone}`}>
          <rect x={2} y={2} width={16} height={10} rx={3} />
          {item === "erased" && <path className="erased" d="M0,11L20,3" />}
        </g>
      );
    }
  }
}
