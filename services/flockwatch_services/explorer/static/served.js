// The entry point on a running instance.
import { start } from "./app.js";
import { api } from "./core/api.js";

start(api);
