import { useLayoutEffect, useRef, useState } from "../vendor/preact.js";

/** A ref for an element, and that element's width, which is 0 until it is known. */
export function useWidth() {
  const element = useRef();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
