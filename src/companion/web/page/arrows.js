// Moves, drawn over the board.

/** @import { Arrow } from "./types.js" */
import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{arrow: Arrow, label: string, classes: string}} Mark */

const BADGE = 11;

/**
 * @param {HTMLElement} board
 * @param {Mark[]} marks the first is drawn on top
 */
export function drawArrows(board, marks) {
  const origin = board.getBoundingClientRect();
  /** @type {Map<string, number>} */
  const uses = new Map();

  /**
   * A point on the edge of a piece that faces `other`. Arrows that share a piece fan out.
   * @param {string | null} spot
   * @param {string | null} other
   * @returns {Point | undefined}
   */
  function anchor(spot, other) {
    const [box, far] = [locate(board, spot), locate(board, other)];
    if (!spot || !box) return undefined;
    const earlier = uses.get(spot) ?? 0;
    uses.set(spot, earlier + 1);
    const fan = (earlier % 2 ? 1 : -1) * Math.ceil(earlier / 2) * 2 * BADGE;
    const y = far && far.top > box.bottom ? box.bottom : box.top;
    return { x: box.left + box.width / 2 + fan - origin.left, y: y - origin.top };
  }

  const drawn = marks.map(({ arrow, label, classes }) => {
    const [from, to] = [anchor(arrow.from, arrow.to), anchor(arrow.to, arrow.from)];
    const start = from ?? to;
    if (!start) return undefined;
    return svg(
      "g",
      { class: `arrow ${classes}` },
      ...(from && to ? curve(from, to) : []),
      svg("circle", { cx: start.x, cy: start.y, r: BADGE }),
      svg("text", start, label),
    );
  });
  board.querySelector(".arrows")?.remove();
  board.append(svg("svg", { class: "arrows", "aria-hidden": "true" }, ...drawn.reverse()));
}

/**
 * A piece, or a gap in a row, such as `ally-gap-2`.
 * @param {HTMLElement} board
 * @param {string | null} spot
 * @returns {DOMRect | undefined}
 */
function locate(board, spot) {
  const [side, zone, slot] = spot?.split("-") ?? [];
  const row = zone === "gap" && board.querySelector(`.minions.${side}`);
  if (!row) return board.querySelector(`[data-spot="${spot}"]`)?.getBoundingClientRect();
  const { left, right, top, height } = row.getBoundingClientRect();
  const [next, last] = [row.children[Number(slot)], row.lastElementChild];
  const end = last ? last.getBoundingClientRect().right + 3 * BADGE : (left + right) / 2;
  const x = next ? next.getBoundingClientRect().left - (next.previousSibling ? 2 : 2 * BADGE) : end;
  return new DOMRect(Math.min(x, right - BADGE), top + 0.6 * height, 0, 0);
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function curve(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = { x: from.x + dx / 2 + dy * 0.16, y: from.y + dy / 2 - Math.abs(dx) * 0.1 };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const end = { x: to.x - 8 * Math.cos(angle), y: to.y - 8 * Math.sin(angle) };
  const transform = `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`;
  return [
    svg("path", {
      class: "shaft",
      d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`,
    }),
    svg("path", { class: "tip", d: "M2 0-14 8-14-8z", transform }),
  ];
}
