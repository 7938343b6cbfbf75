// The win chance over a game.

import { fill, svg } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [1000, 100, 5];

/**
 * @param {SVGElement} graph
 * @param {number[]} chances one for each step
 * @param {number[]} marked the steps at which the bot would have done something else
 * @param {number} current
 */
export function drawGraph(graph, chances, marked, current) {
  /** @param {number} step */
  const x = (step) => MARGIN + ((WIDTH - 2 * MARGIN) * step) / Math.max(1, chances.length - 1);
  /** @param {number} step */
  const point = (step) =>
    `${x(step)} ${MARGIN + (HEIGHT - 2 * MARGIN) * (1 - (chances[step] ?? 0))}`;
  const curve = `M${chances.map((_, step) => point(step)).join("L")}`;
  fill(
    graph,
    graph.querySelector("title"),
    svg("path", { class: "area", d: `${curve}V${HEIGHT}H${MARGIN}z` }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "curve", d: curve }),
    svg("path", { class: "differs", d: marked.map((step) => `M${point(step)}h0`).join("") }),
    svg("path", { class: "cursor", d: `M${x(current)} 0V${HEIGHT}` }),
  );
}
