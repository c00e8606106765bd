mod rounds;
mod scores;
