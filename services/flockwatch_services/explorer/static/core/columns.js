// Tables that come as one list for each field.

export function lineOf(columns, place) {
  return Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[place]]));
}

export function linesOf(columns) {
  return Object.values(columns)[0].map((_, place) => lineOf(columns, place));
}

/** The places in a list whose values pass a test. */
export function placesWhere(values, passes) {
  const places = [];
  values.forEach((value, place) => passes(value, place) && places.push(place));
  return places;
}

export const largest = (values, least = 0) => values.reduce((a, b) => Math.max(a, b), least);
export const sum = (values) => values.reduce((a, b) => a + b, 0);
