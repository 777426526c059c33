// The public API, as a source of answers. report.html has another source with the same `get`.
import { queryOf } from "./address.js";

async function request(path, options, init) {
  const response = await fetch(api.url(path, options), init).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("flockwatch is not answering");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  const error = new Error(problem.detail ?? `the server answered ${response.status}`);
  throw Object.assign(error, { status: response.status });
}

export const api = {
  live: true,
  url: (path, options = {}) => `v1/${path}${queryOf(options)}`,
  get: (path, options, signal) => request(path, options, { signal }),
  patch: (path, options, value) =>
    request(path, options, {
      method: "PATCH",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(value),
    }),
  upload: (path, file, options, signal) => request(path, { name: file.name, ...options }, { method: "POST", body: file, signal }),
};
