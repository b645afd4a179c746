// What the browser remembers. Where it forbids storage, as in some embedded frames, the page still
// works.

const PREFIX = "hanoi-lab:";

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Returns whether the value was kept. An empty one is forgotten. */
export function remember(key: string, value: string): boolean {
  try {
    if (value) localStorage.setItem(PREFIX + key, value);
    else localStorage.removeItem(PREFIX + key);
    return true;
  } catch {
    return false;
  }
}
