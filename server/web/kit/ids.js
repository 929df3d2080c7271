// Ids made from names.

/**
 * An id for something new that is unlike those in use.
 * @param {string} name
 * @param {readonly string[]} taken
 */
export function freshId(name, taken) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["new"];
  const stem = [...words.join("-")].slice(0, 40).join("");
  let id = stem;
  for (let copy = 2; taken.includes(id); copy++) id = `${stem}-${copy}`;
  return id;
}
