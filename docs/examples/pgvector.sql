-- A table of passages for Plumbline, and the function that searches it by keyword and by vector.
create extension if not exists vector;

create table passages (
  id text primary key,
  title text,
  text text not null,
  url text,
  date text,
  source text,
  -- From all-MiniLM-L6-v2. A row without one is found by keyword only.
  embedding vector(384),
  words tsvector generated always as (to_tsvector('english', coalesce(title, '') || ' ' || text)) stored
);
create index on passages using hnsw (embedding vector_cosine_ops);
create index on passages using gin (words);

create function match_passages(query_text text, query_embedding vector(384), match_count int)
returns table (id text, title text, text text, url text, date text, source text)
language sql stable as $$
  with any_word as (
    -- plainto_tsquery reads no operators. It asks for every word, but a false claim has a wrong one.
    select replace(plainto_tsquery('english', query_text)::text, ' & ', ' | ')::tsquery as query
  ), by_keyword as (
    select p.id, ts_rank(p.words, query) as score from passages p, any_word
    where p.words @@ query order by score desc limit 40
  ), by_vector as (
    select p.id, p.embedding <=> query_embedding as distance from passages p
    where p.embedding is not null order by distance limit 40
  ), ranks as (
    select id, row_number() over (order by score desc) as rank from by_keyword
    union all
    select id, row_number() over (order by distance) from by_vector
  )
  select p.id, p.title, p.text, p.url, p.date, p.source
  from ranks join passages p using (id)
  group by p.id order by sum(1.0 / (60 + rank)) desc limit match_count
$$;

notify pgrst, 'reload schema';
