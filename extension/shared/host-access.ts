/** The permission that covers an address, if it is a web address. */
export function hostPattern(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? '');
  return url && /^https?:$/.test(url.protocol) ? `${url.protocol}//${url.hostname}/*` : undefined;
}

/** Must be called in a click. A refusal is no failure, since many servers admit any browser. */
export async function askAccess(addresses: (string | undefined)[]): Promise<boolean> {
  const origins = addresses.flatMap((address) => hostPattern(address) ?? []);
  return origins.length === 0 || chrome.permissions.request({ origins }).catch(() => false);
}
