// One quantity over time.
import { largest } from "../core/columns.js";
import { compact, tick, whole } from "../core/format.js";
import { useWidth } from "../core/size.js";
import { area, line, scaleLinear } from "../vendor/d3.js";
import { html, useState } from "../vendor/preact.js";

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [180, 22, 24, 38, 8];

/** `points` are {time, value}, oldest first; there are two or more. */
export function LineChart({ label, points, colour = "var(--accent)" }) {
  const [element, width] = useWidth();
  const [pointer, setPointer] = useState(null);
  const [first, last] = [points[0], points.at(-1)];
  const x = scaleLinear([first.time, last.time], [LEFT, Math.max(width, 100) - RIGHT]);
  const y = scaleLinear([0, largest(points.map(({ value }) => value), 4)], [HEIGHT - BOTTOM, TOP]).nice(3);
  const [across, up] = [({ time }) => x(time), ({ value }) => y(value)];
  const away = (point) => Math.abs(across(point) - pointer);
  const marked = pointer === null ? last : points.reduce((a, b) => (away(a) <= away(b) ? a : b));
  const time = (point) => tick(point.time, last.time - first.time);
  return html`<div ref=${element}>
    <svg class="chart" width=${width} height=${HEIGHT} role="img" style=${{ color: colour }}
      aria-label="${label}: from ${whole(first.value)} to ${whole(last.value)}"
      onPointerMove=${(event) => setPointer(event.offsetX)} onPointerLeave=${() => setPointer(null)}>
      ${y.ticks(3).map((value) => html`
        <line class="rule" x1=${LEFT} x2=${x.range()[1]} y1=${y(value)} y2=${y(value)} />
        <text class="tick" x=${LEFT - 8} y=${y(value) + 4} text-anchor="end">${compact(value)}</text>`)}
      <path class="area" d=${area(across, y(0), up)(points)} />
      <path class="line" d=${line(across, up)(points)} />
      <text class="tick" x=${LEFT} y=${HEIGHT - 4}>${time(first)}</text>
      <text class="tick" x=${across(last)} y=${HEIGHT - 4} text-anchor="end">${time(last)}</text>
      <circle class="mark" cx=${across(marked)} cy=${up(marked)} r="4.5" />
      <text class="strong halo" x=${across(marked)} y=${up(marked) - 10}
        text-anchor=${across(marked) > width / 2 ? "end" : "start"}>
        ${whole(marked.value)}${pointer !== null && ` at ${time(marked)}`}
      </text>
    </svg>
  </div>`;
}
