// Small helpers for the document. Text goes in only as text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** A button with the same `key` keeps the keyboard's focus when its list is refilled. */
export function button(key: string, action: () => void, ...label: (Node | string)[]): HTMLElement {
  const element = make("button", "", ...label);
  element.dataset.key = key;
  element.addEventListener("click", action);
  return element;
}

export function refill(list: HTMLElement, items: HTMLElement[]): void {
  const focused = list.querySelector<HTMLElement>(":focus")?.dataset.key;
  list.replaceChildren(...items);
  if (focused === undefined) return;
  const same = list.querySelector<HTMLElement>(`[data-key="${focused}"]`);
  (same ?? list.querySelector("button"))?.focus({ preventScroll: true });
}

/** Greys a button out. Unlike `disabled`, this lets it keep the keyboard's focus. */
export function enable(id: string, enabled: boolean): void {
  byId(id).ariaDisabled = String(!enabled);
}

/** Shows a message, until the next one or until it is closed. */
export function notify(message: string, kind: "problem" | "news" = "problem"): HTMLElement {
  const close = button("close", clearNotice, "Close");
  const sentence = message.charAt(0).toUpperCase() + message.slice(1);
  const notice = make("div", kind, make("p", "", sentence), close);
  byId("notice").replaceChildren(notice);
  return notice;
}

export function clearNotice(): void {
  byId("notice").replaceChildren();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action that the user's input may make fail, and says why if it does. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    notify(`${messageOf(error)}.`);
  }
}
