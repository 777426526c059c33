// A report's accounts as a CSV download.
const FIELDS = ["account", "network", "handle", "name", "community", "subcommunity", "pagerank", "rank"];

/** As in the API's CSV, only what a spreadsheet would run gets an apostrophe. */
function cell(value) {
  if (typeof value !== "string") return value ?? "";
  const runs = /^(\s*[=+\-@]|[\t\r])/.test(value) && !/^-?\d+(\.\d+)?$/.test(value);
  return `"${runs ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

/** `attributes` are the items of /v1/attributes. */
export function downloadCsv(accounts, attributes, name) {
  const own = (account) => new Map(Object.entries(account.attributes));
  const values = (account, given) => [...FIELDS.map((field) => account[field]), ...attributes.map((each) => given.get(each.name))];
  const header = [...FIELDS, ...attributes.map(({ column }) => cell(column))];
  const lines = [header, ...accounts.map((account) => values(account, own(account)).map(cell))];
  const href = URL.createObjectURL(new Blob(lines.map((line) => `${line.join(",")}\n`), { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
