import type { Failure } from '../../pkg/core-types';

/** The permission that covers an address, if it is a web address. */
export function hostPattern(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? '');
  // A page chooses its links, and a `*` in one would ask for many sites.
  const isOneHost = url && /^https?:$/.test(url.protocol) && /^[\w.:[\]-]+$/.test(url.hostname);
  return isOneHost ? `${url.protocol}//${url.hostname}/*` : undefined;
}

/** Firefox gives a card in a web page no permissions or tabs to ask for. The side panel has them. */
export const CAN_ASK = 'permissions' in chrome;

/** Must be called in a click. A refusal is no failure, since many servers admit any browser. */
export async function askAccess(addresses: (string | undefined)[]): Promise<boolean> {
  const origins = addresses.flatMap((address) => hostPattern(address) ?? []);
  if (origins.length === 0) return true;
  return CAN_ASK && chrome.permissions.request({ origins }).catch(() => false);
}

/** The failure of a link begins with its address, which after a redirect is the one it led to. */
export function unreadLink({ kind, message }: Failure): string | undefined {
  const mayLackAccess = kind === 'network' || message.endsWith('cannot be seen from here.');
  return mayLackAccess ? /^https?:\/\/\S+/.exec(message)?.[0] : undefined;
}
