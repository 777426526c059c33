// A report's accounts as a CSV download.
const FIELDS = ["account", "network", "handle", "name", "community", "subcommunity", "pagerank", "rank"];

/** As in the API's CSV, only what a spreadsheet would run gets an apostrophe. */
function cell(value) {
  if (typeof value !== "string") return value ?? "";
  const runs = /^(\s*[=+\-@]|[\t\r])/.test(value) && !/^-?\d+(\.\d+)?$/.test(value);
  return `"${runs ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

export function downloadCsv(accounts, name) {
  const lines = [FIELDS, ...accounts.map((account) => FIELDS.map((field) => cell(account[field])))];
  const href = URL.createObjectURL(new Blob(lines.map((line) => `${line.join(",")}\n`), { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
