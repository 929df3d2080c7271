// What the browser keeps between visits. Where storage is blocked, it lasts for this page only.

/** @param {() => Storage} open */
function shelf(open) {
  /** @type {Map<string, string | null>} */
  const unstored = new Map();
  return {
    /** @param {string} name */
    get(name) {
      if (unstored.has(name)) return unstored.get(name) ?? null;
      try {
        return open().getItem(`errante.${name}`);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} name
     * @param {string | null} value Null forgets it.
     */
    set(name, value) {
      try {
        if (value === null) open().removeItem(`errante.${name}`);
        else open().setItem(`errante.${name}`, value);
        unstored.delete(name);
      } catch {
        unstored.set(name, value);
      }
    },
  };
}

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
