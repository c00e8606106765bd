// Small e-mails, written from their parts.

export const EMAIL_HEAD = [
  'From: =?UTF-8?Q?Ann_M=C3=B6ller?= <ann@dalby.example>',
  'To: Bo Shah <bo@courier.example>',
  'Date: Tue, 4 Mar 2025 23:30:00 -0500',
  'Subject: Fares',
  'MIME-Version: 1.0',
].join('\n');

export type Attached = [name: string, content: string | Uint8Array, type?: string];

export function emailOf(
  body: string,
  attachments: Attached[] = [],
  bodyType = 'text/plain',
): string {
  const parts = [
    `Content-Type: ${bodyType}; charset=utf-8\n\n${body}`,
    ...attachments.map(
      ([name, content, type = 'application/octet-stream']) =>
        `Content-Type: ${type}\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64')}`,
    ),
  ];
  const head = `${EMAIL_HEAD}\nContent-Type: multipart/mixed; boundary=part`;
  return `${head}\n\n${parts.map((part) => `--part\n${part}\n`).join('')}--part--\n`;
}
