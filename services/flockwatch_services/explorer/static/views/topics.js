// Topics, and people by skill and place.
import { SkillGrid } from "../charts/grid.js";
import { adjust, changed, numberOf } from "../core/address.js";
import { useOnChange } from "../core/change.js";
import { counted, percent, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { Choice } from "../parts/controls.js";
import { AccountLink } from "../parts/names.js";
import { Card, Page } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { Bar, Pager, Table, usePage } from "../parts/table.js";
import { html, useRef } from "../vendor/preact.js";

const LEVELS = { city: "City", region: "Region", country: "Country" };
const MAX_SKILLS = 12;
const topicName = ({ terms, topic }) => terms.slice(0, 3).join(", ") || `Topic ${topic}`;

export function TopicsView() {
  const answer = useAnswer("topics");
  const empty = html`<div class="card"><${Empty} title="No topics">
    They are found in profiles with a bio, interests or posts, if these hold groups that beat chance.
  <//></div>`;
  return html`<${Page} title="Topics" lead="A topic is a group of people with similar skills, from their profiles and posts.">
    <${Await} answer=${answer} empty=${empty}>${({ items }) => html`<${Topics} topics=${items} />`}<//>
  <//>`;
}

function Topics({ topics }) {
  const { address: { options: { skill, place, topic } }, source } = useSession();
  const asked = source.live && skill ? { skill, place } : null;
  const chosen = asked ? null : topics.find((each) => each.topic === numberOf(topic)) ?? topics[0];
  const columns = [
    {
      title: "Terms",
      cell: (each) => html`<a class="plain named" href=${changed({ topic: each.topic, skill: null, place: null, from: null })}>
        <bdi class="name">${topicName(each)}</bdi><bdi class="alias extra">${each.terms.slice(3, 6).join(", ")}</bdi>
      </a>`,
    },
    { title: "Confidence", kind: "number extra", cell: ({ confidence }) => percent(confidence) },
    {
      title: "People", kind: "measure",
      cell: (each) => html`<${Bar} share=${each.people / topics[0].people}>${whole(each.people)}<//>`,
    },
  ];
  return html`
    <${Skills} topics=${topics} />
    <div class="columns wide-first">
      <${Card} title=${counted(topics.length, "topic")}>
        <${Table} columns=${columns} items=${topics} current=${(each) => each === chosen} />
      <//>
      <${People} title=${asked ? [skill, place].filter(Boolean).join(" in ") : topicName(chosen)}
        asked=${asked ?? { topic: chosen.topic }} />
    </div>`;
}

function Skills({ topics }) {
  const { address: { options }, source } = useSession();
  const by = Object.hasOwn(LEVELS, options.by) ? options.by : "city";
  const typed = source.live && options.skills?.split(",").map((skill) => skill.trim()).filter(Boolean);
  const usual = topics.flatMap(({ terms }) => terms.slice(0, 1));
  const skills = [...new Set(typed?.length ? typed : usual)].slice(0, MAX_SKILLS);
  const answer = useAnswer("topics/counts", { skill: skills, by, limit: 1000 });
  const actions = html`
    ${source.live && html`<input type="text" aria-label="Skills, separated by commas" placeholder="Other skills: python, jazz"
      defaultValue=${options.skills} onChange=${({ target }) => adjust({ skills: target.value || null })} />`}
    <${Choice} label="Places" options=${LEVELS} value=${by} onChange=${(level) => adjust({ by: level })} />`;
  return html`<${Card} title="Skill by place" note="How many people in each place name each skill." actions=${actions}>
    <${Await} answer=${answer}>${({ items }) => items.some(({ place }) => place !== null)
      ? html`<${SkillGrid} counts=${items} skills=${skills} asking=${source.live} />`
      : html`<${Empty} title="No known places">Nobody with these skills gives a ${by} as their location.<//>`}
    <//>
  <//>`;
}

function People({ title, asked }) {
  const answer = usePage("people", asked, 8);
  const element = useRef();
  const { skill, place, topic } = useSession().address.options;
  useOnChange(`${skill} ${place} ${topic}`, () => element.current.scrollIntoView({ block: "nearest" }));
  return html`<div ref=${element}><${Card} title=${html`<bdi>${title}</bdi>`}>
    <${Await} answer=${answer} empty=${html`<${Empty} title="Nobody matches" />`}>${(page) => html`
      <ul class="entries">${page.items.map((person) => html`<li>
        <${AccountLink} account=${person.accounts[0]} />
        <p class="note brief" dir="auto">${[person.city ?? person.country, person.bio].filter(Boolean).join(" · ")}</p>
      </li>`)}</ul>
      <${Pager} page=${page} />`}
    <//>
  <//></div>`;
}
