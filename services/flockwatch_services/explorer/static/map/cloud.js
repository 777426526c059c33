// From accounts to what the stage draws.
import { largest, placesWhere, sum } from "../core/columns.js";

const MAX_LINKS = 4000;

/**
 * `accounts` has a list for each of x, y, z, x2, y2, pagerank and followers, best-ranked first.
 * `colours` has one for each account, and `links` has lists of sources and targets.
 * `loose` accounts lie around the edge: they are drawn small, and without their long links.
 */
export function cloudOf({ accounts, colours, links, deep, minFollowers = 0, loose = () => false }) {
  const count = accounts.pagerank.length;
  const positions = new Float32Array(3 * count);
  const axes = deep ? [accounts.x, accounts.y, accounts.z] : [accounts.x2, accounts.y2];
  axes.forEach((values, axis) => values.forEach((value, place) => (positions[3 * place + axis] = value)));
  const passes = (place) => accounts.followers[place] >= minFollowers;
  const shown = placesWhere(accounts.followers, (_, place) => passes(place));
  return {
    positions, shown, deep,
    colours: bytesOf(colours),
    sizes: sizesOf(accounts.pagerank, shown.length).map((size, place) => (loose(place) ? size / 2 : size)),
    links: links ? endsOf(links, (place) => passes(place) && !loose(place)) : [],
  };
}

function bytesOf(colours) {
  const parsed = new Map([...new Set(colours)].map((hex) => [hex, parseInt(hex.slice(1), 16)]));
  const bytes = new Uint8Array(3 * colours.length);
  colours.forEach((hex, place) => {
    for (let channel = 0; channel < 3; channel++) bytes[3 * place + channel] = parsed.get(hex) >> (16 - 8 * channel);
  });
  return bytes;
}

/** Diameters in pixels. Area grows with PageRank, from a floor that depends on the crowd. */
function sizesOf(ranks, crowd) {
  const least = Math.min(14, Math.max(1.6, 38 / (crowd + 1) ** 0.29));
  const most = largest(ranks, 1e-12);
  const growth = Math.min(28 ** 2, (least ** 2 * most) / (ranks[ranks.length >> 1] || most));
  return Float32Array.from(ranks, (rank) => Math.sqrt(least ** 2 + (growth * rank) / most));
}

function endsOf({ source, target }, passes) {
  const kept = placesWhere(source, (from, link) => passes(from) && passes(target[link]));
  const step = Math.ceil(kept.length / MAX_LINKS);
  return kept.filter((_, place) => place % step === 0).flatMap((link) => [source[link], target[link]]);
}

const positionOf = (cloud, place) => [...cloud.positions.subarray(3 * place, 3 * place + 3)];

/** The middle of some accounts, each weighted by its size to some `power`. */
export function middleOf(cloud, places, power) {
  const weights = places.map((place) => cloud.sizes[place] ** power);
  return [0, 1, 2].map((axis) =>
    sum(places.map((place, at) => weights[at] * cloud.positions[3 * place + axis])) / sum(weights));
}

/** The box around some balls, each {position, radius}, as its centre and half sides. */
export function boxAround(balls) {
  const [low, high] = [-1, 1].map((side) => [0, 1, 2].map((axis) =>
    side * largest(balls.map(({ position, radius = 0 }) => side * position[axis] + radius), -Infinity)));
  if (!balls.length) return { centre: [0, 0, 0], half: [1, 1, 1] };
  const half = low.map((from, axis) => (high[axis] - from) / 2);
  return { centre: low.map((from, axis) => from + half[axis]), half: largest(half) ? half : [1, 1, 1] };
}

export const boxOfAccounts = (cloud) =>
  boxAround(Array.from(cloud.sizes, (_, place) => ({ position: positionOf(cloud, place) })));
