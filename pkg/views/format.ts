export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

/** Writes out `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, no more exactly than it is given. */
export function longDate(date: string): string {
  const parts = /^\d{4}(-\d\d)?(-\d\d)?$/.exec(date);
  if (!parts || Number.isNaN(Date.parse(date))) return date;
  return new Date(date).toLocaleDateString('en-GB', {
    year: 'numeric',
    month: parts[1] ? 'long' : undefined,
    day: parts[2] ? 'numeric' : undefined,
    timeZone: 'UTC',
  });
}

/** Such as "3 hours ago". */
export function age(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'under a minute ago';
  const words = new Intl.RelativeTimeFormat('en');
  if (minutes < 60) return words.format(-minutes, 'minute');
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? words.format(-hours, 'hour') : words.format(-Math.floor(hours / 24), 'day');
}

/** A document's text marks its headings with `#`, which is not for readers. */
export function withoutHeadingMarks(text: string): string {
  return text.replace(/^#+ /gm, '');
}

export function webLink(url: string | null | undefined): string | undefined {
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

/** Such as "1 claim" and "2 claims". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** In the reader's time zone, such as "3 Mar 2026, 14:05". */
export function moment(time: string): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}
