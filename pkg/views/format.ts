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

/** Rounded down and capped, so that no verdict looks certain. */
export function percent(confidence: number): string {
  return `${Math.min(Math.floor(confidence * 100 + 1e-4), 99)}%`;
}

export function webLink(url: string | null | undefined): string | undefined {
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}
