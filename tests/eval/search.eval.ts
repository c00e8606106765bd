// How well the library finds the abstracts that SciFact's claims cite.
import { type Figures, type Folders, mean, readRows } from '../../scripts/lib/measuring';
import { mapRows, withLibrary } from './support';

interface Claim {
  claim: string;
  cited_ids: string[];
}

const DEPTH = 10;

export default function search(folders: Folders): Promise<Figures> {
  const claims = readRows<Claim>(folders, 'scifact', 'claims');
  return withLibrary(folders, 'scifact', async (core) => {
    const figures: Figures = { 'SciFact claims': claims.length };
    for (const mode of ['keyword', 'vector', 'hybrid'] as const) {
      const scores = await mapRows(`Searching (${mode})`, claims, async ({ claim, cited_ids }) => {
        const hits = await core.run('search_library', { text: claim, mode, limit: DEPTH });
        const relevant = new Set(cited_ids);
        const ideal = Array<boolean>(Math.min(relevant.size, DEPTH)).fill(true);
        return gain(hits.map(({ doc_id }) => relevant.has(doc_id))) / gain(ideal);
      });
      figures[`nDCG@${DEPTH}, ${mode}`] = mean(scores);
    }
    return figures;
  });
}

function gain(relevantAt: boolean[]): number {
  return relevantAt.reduce((sum, found, place) => sum + Number(found) / Math.log2(place + 2), 0);
}
