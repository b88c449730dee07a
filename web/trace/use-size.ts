import { type RefObject, useLayoutEffect, useState } from "react";

/** An element's width in pixels, and how much larger than usual the page's text is. */
export function useSize(element: RefObject<HTMLElement | null>) {
  const [width, setWidth] = useState(0);
  const [scale, setScale] = useState(1);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = () => {
      setWidth(box.clientWidth);
      setScale(Number.parseFloat(getComputedStyle(box).fontSize) / 16);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    return () => observer.disconnect();
  }, [element]);
  return { width, scale };
}
