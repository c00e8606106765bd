/** The permission that covers an address, if it is a web address. */
export function hostPattern(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? '');
  // A page chooses its links, and a `*` in one would ask for many sites.
  const isOneHost = url && /^https?:$/.test(url.protocol) && /^[\w.:[\]-]+$/.test(url.hostname);
  return isOneHost ? `${url.protocol}//${url.hostname}/*` : undefined;
}

/** Must be called in a click. A refusal is no failure, since many servers admit any browser. */
export async function askAccess(addresses: (string | undefined)[]): Promise<boolean> {
  const origins = addresses.flatMap((address) => hostPattern(address) ?? []);
  return origins.length === 0 || chrome.permissions.request({ origins }).catch(() => false);
}
