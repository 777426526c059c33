// People by place and skill, as a table whose cells darken with their count.
import { changed } from "../core/address.js";
import { largest, sum } from "../core/columns.js";
import { counted, whole } from "../core/format.js";
import { Scrolling } from "../parts/page.js";
import { html } from "../vendor/preact.js";

const MAX_PLACES = 12;

/** `counts` are {skill, place, people}. With `asking`, a cell leads to its people. */
export function SkillGrid({ counts, skills, asking }) {
  const total = (cells) => sum(cells.map(({ people }) => people));
  const places = [...Map.groupBy(counts, ({ place }) => place)]
    .filter(([place]) => place !== null)
    .sort((a, b) => total(b[1]) - total(a[1]));
  const most = largest(places.flatMap(([, cells]) => cells.map(({ people }) => people)), 1);
  function cell(place, skill, people) {
    if (!people) return html`<td><span class="none">0</span></td>`;
    const share = people / most;
    const strength = share > 0.7 ? 60 + 40 * share : 6 + 62 * share; // skips the tones on which no text is legible
    const look = { class: share > 0.7 ? "deep" : null, style: { "--strength": `${strength}%` } };
    if (!asking) return html`<td><span ...${look}>${whole(people)}</span></td>`;
    return html`<td><a ...${look} href=${changed({ skill, place, topic: null, from: null })}
      title="${counted(people, "person", "people")} in ${place}: ${skill}">${whole(people)}</a></td>`;
  }
  return html`<${Scrolling} label="People by place and skill">
    <table class="grid">
      <thead><tr><th scope="col">Place</th>${skills.map((skill) => html`<th scope="col"><bdi>${skill}</bdi></th>`)}</tr></thead>
      <tbody>${places.slice(0, MAX_PLACES).map(([place, cells]) => html`<tr>
        <th scope="row"><${Place} parts=${[...new Set(place.split(", "))]} /></th>
        ${skills.map((skill) => cell(place, skill, cells.find((each) => each.skill === skill)?.people))}
      </tr>`)}</tbody>
    </table>
  <//>
  ${places.length > MAX_PLACES && html`<p class="note below">The ${MAX_PLACES} places with the most people.</p>`}`;
}

function Place({ parts }) {
  return html`<span class="named" title=${parts.join(", ")}>${parts[0]}<span class="alias extra">${parts.slice(1).at(-1)}</span></span>`;
}
