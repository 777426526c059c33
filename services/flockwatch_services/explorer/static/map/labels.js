// Chooses the names that fit on the map without covering each other.
import { shortened } from "../core/format.js";

const RULER = new OffscreenCanvas(1, 1).getContext("2d");
const MAX_GROUPS = 28;
const MAX_ACCOUNTS = 24;

/** The groups in view, each with its place on the screen and its radius `r` there. */
export function projected(view, groups) {
  return groups.flatMap((group) => {
    const spot = view.project(...group.position);
    const r = spot && spot.unit * (group.radius ?? 0);
    const seen = spot && spot.x > -r && spot.x < view.width + r && spot.y > -r && spot.y < view.height + r;
    return seen ? [{ ...group, ...spot, r }] : [];
  });
}

/** Labels, each {key, text, x, y, group}: the groups in order, then the best-ranked accounts. */
export function labelsFor(view, groups, nameAt) {
  const labels = [];
  function add(label, font, padding, height, spots) {
    RULER.font = `${font} Inter, sans-serif`;
    const half = RULER.measureText(label.text).width / 2 + padding;
    for (const [wanted, y] of spots) {
      const x = Math.min(Math.max(wanted, half), view.width - half);
      const clear = (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > height;
      if (y > height / 2 && y < view.height - height / 2 && labels.every(clear)) {
        return labels.push({ ...label, x, y, half });
      }
    }
    return 0;
  }
  const narrow = view.width < 560;
  // Among very many groups only those that stand out are named; zooming in brings more.
  const crowded = groups.length > 2 * MAX_GROUPS;
  const least = crowded ? (narrow ? 14 : 26) : 0;
  const named = groups.filter(({ name, r, radius, x }) => name && (!radius || r > least) && x > 0 && x < view.width);
  for (const group of named) {
    if (labels.length >= (group.faint ? MAX_GROUPS / 2 : MAX_GROUPS)) break;
    const text = fitted(group.name, group.radius ? Math.min(40, group.r / 2.7) : 20);
    // A disc has its name at its edge, where it hides the fewest; in a crowd that would be ambiguous.
    const edge = group.r > 30 || !group.radius ? 0.9 * group.r : group.r + 9;
    const shifts = crowded && group.r < 90 ? [0, -edge / 2, edge / 2] : [-edge, edge, 0];
    add({ key: `group ${group.key}`, text, group }, "600 12px", 21, 27, shifts.map((shift) => [group.x, group.y + shift]));
  }
  const most = labels.length + (narrow ? MAX_ACCOUNTS / 3 : MAX_ACCOUNTS);
  for (const place of nameAt ? view.cloud.shown : []) {
    const spot = view.dot(place);
    if (!spot || spot.x < 0 || spot.x > view.width || spot.y < 0 || spot.y > view.height) continue;
    add({ key: place, text: shortened(nameAt(place), 22) }, "500 11px", 8, 22, [[spot.x, spot.y + spot.radius + 8]]);
    if (labels.length >= most || spot.radius < 2) break;
  }
  return labels;
}

/** As many of a name's comma-separated parts as fit in some letters, and at least the first. */
function fitted(name, letters) {
  const [first, ...others] = name.split(", ");
  const count = others.findLastIndex((_, last) => [first, ...others.slice(0, last + 1)].join(", ").length <= letters);
  return shortened([first, ...others.slice(0, count + 1)].join(", "), Math.max(14, Math.floor(letters)));
}
