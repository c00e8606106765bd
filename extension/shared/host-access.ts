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

/** Permissions that the user can be asked for, and what a button calls them. */
export interface Grant {
  origins: string[];
  name: string;
}

export const ALL_SITES: Grant = { origins: ['https://*/*', 'http://*/*'], name: 'all sites' };

/** Large files redirect to hosts whose names change. */
const MODEL_HUB: Grant = {
  origins: ['https://huggingface.co/*', 'https://*.huggingface.co/*', 'https://*.hf.co/*'],
  name: 'Hugging Face',
};

export function grantOf(address: string | undefined): Grant | undefined {
  const pattern = hostPattern(address);
  return address && pattern ? { origins: [pattern], name: new URL(address).hostname } : undefined;
}

/** The access whose lack may be the cause of a failure. */
export function grantFor({ remedy }: Failure): Grant | undefined {
  if (remedy?.type === 'allow_link') return grantOf(remedy.url);
  if (remedy?.type === 'allow_models') return remedy.mirror ? grantOf(remedy.mirror) : MODEL_HUB;
  return remedy?.type === 'allow_all_sites' ? ALL_SITES : undefined;
}

/** The link that could not be read, which after a redirect is the one that it led to. */
export function unreadLink({ remedy }: Failure): string | undefined {
  return remedy?.type === 'allow_link' ? remedy.url : undefined;
}
