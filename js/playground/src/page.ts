// The page's own elements. Text goes in as text, never as HTML.

export function element<T extends HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function say(message: string): void {
  element("message").textContent = message;
}

/** Shows a fraction from 0 to 1, or work of unknown length, or nothing. */
export function showProgress(progress: number | "busy" | null): void {
  const bar = element<HTMLProgressElement>("progress");
  bar.hidden = progress === null;
  if (typeof progress === "number") bar.value = progress;
  else bar.removeAttribute("value");
}
