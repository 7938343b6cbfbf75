// The daemon's state, with pause and stop.

/** @import { Status } from "./types.js" */
import { button, find, part } from "./dom.js";
import { ask, toast } from "./server.js";

/** @param {"pause" | "resume" | "stop"} order */
const send = (order) => ask(`daemon/${order}`, {}).catch(toast);

/** @param {Status | null} status `null` if hearthbot does not answer */
export function showStatus(status) {
  // A daemon that has said goodbye has not gone missing.
  if (!status && part("state").classList.contains("stopped")) return;
  const state = status?.state ?? "offline";
  const reason = state === "paused" ? `: ${status?.reason}` : "";
  part("state").textContent = state + reason;
  part("state").className = `pill ${state}`;
  part("state").title = status?.reason ?? "";
  part("tally").textContent = status?.games ? `${status.won} won, ${status.lost} lost` : "";
  for (const id of ["pause", "stop"]) button(id).hidden = ["offline", "stopped"].includes(state);
  button("pause").textContent = state === "paused" ? "Resume" : "Pause";
  button("pause").onclick = () => send(state === "paused" ? "resume" : "pause");
}

button("stop").onclick = () => find("#confirm-stop", HTMLDialogElement).showModal();
button("really-stop").onclick = () => send("stop");
