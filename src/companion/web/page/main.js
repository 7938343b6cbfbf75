// The tabs, and the stream of events.

import { showStatus } from "./daemon.js";
import { showHistory } from "./history.js";
import { showLive } from "./live.js";
import { showMisplays } from "./misplays.js";
import { pause } from "./player.js";
import { showReplay } from "./replay.js";
import { toast } from "./server.js";

/** @type {Record<string, (rest: string) => Promise<void>>} */
const TABS = {
  live: async () => {},
  history: showHistory,
  replay: showReplay,
  misplays: showMisplays,
};

function route() {
  const [named = "", ...rest] = location.hash.slice(1).split("/");
  const tab = Object.hasOwn(TABS, named) ? named : "live";
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== tab;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${tab}` ? "page" : null;
  }
  pause();
  TABS[tab]?.(rest.join("/")).catch(toast);
}

addEventListener("hashchange", route);
route();

const events = new EventSource("api/events");
events.addEventListener("live", (event) => showLive(JSON.parse(event.data)));
events.addEventListener("status", (event) => showStatus(JSON.parse(event.data)));
events.addEventListener("error", () => showStatus(null));
