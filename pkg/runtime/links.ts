// The host's side of `LinkHost` in `src/sources/links/mod.rs`, which decides what may be fetched.

export interface LinkRequest {
  url: string;
  /** If there are any, no other address may be connected to. */
  addresses: string[];
  max_bytes: number;
  signal: AbortSignal;
}

export interface LinkReply {
  status: number;
  headers: [string, string][];
  body: Uint8Array | 'too_large' | 'interrupted';
}

/** Where the request just made to `url` was redirected. */
export type RedirectTarget = (url: string) => Promise<string | undefined> | string | undefined;

export interface Web {
  resolve(name: string): Promise<string[]>;
  /** One GET, without cookies and without following a redirect. */
  get(request: LinkRequest, redirectTarget: RedirectTarget): Promise<LinkReply>;
}

export const browserWeb: Web = {
  resolve: () => Promise.resolve([]),
  async get({ url, max_bytes, signal }, redirectTarget) {
    const response = await fetch(url, {
      redirect: 'manual',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      signal,
    });
    const headers: LinkReply['headers'] = [];
    response.headers.forEach((value, name) => headers.push([name, value]));
    const location = response.type === 'opaqueredirect' && (await redirectTarget(url));
    if (location) headers.push(['location', location]);
    return { status: response.status, headers, body: await bodyOf(response, max_bytes) };
  },
};

/** Only a success has a body worth waiting for. The caller's abort drops what is left unread. */
export async function bodyOf(
  { ok, body }: Pick<Response, 'ok' | 'body'>,
  maxBytes: number,
): Promise<LinkReply['body']> {
  if (!ok || !body) return new Uint8Array();
  const reader = body.getReader();
  const chunks: BlobPart[] = [];
  let length = 0;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      length += read.value.length;
      if (length > maxBytes) return 'too_large';
      chunks.push(read.value);
    }
  } catch {
    return 'interrupted';
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
