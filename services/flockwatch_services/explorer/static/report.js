// The entry point of report.html.
import { start } from "./app.js";
import { reportSource } from "./offline/source.js";

start(await reportSource(document.getElementById("data").textContent));
