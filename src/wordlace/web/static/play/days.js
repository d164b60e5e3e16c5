/** Days of the player's own calendar, as YYYY-MM-DD. */

/**
 * @param {number} back How many days before `from`.
 * @param {string} [from] By default today.
 */
export function dayBefore(back, from) {
  const now = new Date();
  const start = from
    ? Date.parse(from)
    : Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return new Date(start - back * 86_400_000).toISOString().slice(0, 10);
}

/** Whether a value is a day that exists. @param {any} value */
export const isDay = (value) =>
  /^(?!0000)\d{4}-\d\d-\d\d$/.test(value) &&
  !Number.isNaN(Date.parse(value)) &&
  dayBefore(0, value) === value;

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const nameOfDay = (day, parts) =>
  new Date(day).toLocaleDateString("en", { ...parts, timeZone: "UTC" });
