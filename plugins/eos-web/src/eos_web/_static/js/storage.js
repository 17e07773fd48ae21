// Small things that outlive a reload. Where the browser refuses storage, they last for the page.

const fallback = new Map();

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

/** `null` forgets. */
export function remember(key, value) {
  fallback.set(key, value);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The fallback has it.
  }
}
