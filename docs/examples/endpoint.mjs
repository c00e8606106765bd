// A JSON endpoint over a file of {id, title, text} rows: node endpoint.mjs archive.jsonl 8080
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { argv } from 'node:process';
import { json } from 'node:stream/consumers';

const rows = readFileSync(argv[2], 'utf8').trim().split('\n').map(JSON.parse);
const words = (text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu));

function search({ query, limit }) {
  const score = (row) => [...words(row.text)].filter(Set.prototype.has, words(query)).length;
  const best = rows.filter(score).sort((a, b) => score(b) - score(a));
  return { results: best.slice(0, limit) };
}

createServer(async (request, response) => {
  const reply = await json(request).then(search).catch(String);
  response.writeHead(reply.results ? 200 : 400, { 'content-type': 'application/json' });
  response.end(JSON.stringify(reply.results ? reply : { error: reply }));
}).listen(argv[3], '127.0.0.1');
