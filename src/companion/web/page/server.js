// Asking hearthbot, and saying what went wrong.

import { part } from "./dom.js";

const TOAST_MS = 8000;
let hiding = 0;

/**
 * Gets from a path, or posts to it if there is a body.
 * @template Answer
 * @param {string} path
 * @param {Blob | object} [body]
 * @returns {Promise<Answer>}
 */
export async function ask(path, body) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const request = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error("hearthbot does not answer; see whether it is still running");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
export const message = (error) => (error instanceof Error ? error.message : `${error}`);

/** @param {unknown} news a message or an error */
export function toast(news) {
  const box = part("toast");
  box.textContent = message(news);
  box.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => {
    box.hidden = true;
  }, TOAST_MS);
}
