// Looking up names that a game's author chose. One of them may be `constructor`.

/**
 * What a record itself holds under a key, and never what every object inherits.
 * @template T
 * @param {Record<string, T> | null | undefined} record
 * @param {string | undefined} key
 * @returns {T | undefined}
 */
export const under = (record, key = "") =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/**
 * A record that inherits nothing, so that any key can be set in it.
 * @template T
 * @returns {Record<string, T>}
 */
export const bare = () => Object.create(null);
