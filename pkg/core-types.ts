// Generated from the Rust types by `npm run types`.

/**
 * A text that can be cited, from the library or from a remote source.
 */
export type Document = { id: string, title: string, 
/**
 * Plain text. A blank line ends a paragraph, and a line that starts with `#` marks is a heading.
 */
text: string, url?: string, 
/**
 * When it was published: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. A wiki's revision date is not one.
 */
date?: string, 
/**
 * Who published it, such as a newspaper, a journal or an agency.
 */
source?: string, authors?: Array<string>, licence?: string, 
/**
 * Where each page starts in `text`, in UTF-16 units, for a document that has pages.
 */
page_starts?: Array<number>, 
/**
 * The part of the library that holds it.
 */
collection?: string, };

/**
 * The judge's three probabilities, which sum to 1.
 */
export type Entailment = { entails: number, neutral: number, contradicts: number, };

/**
 * Something that went wrong, in words for the user. It is never a verdict, and never holds a key.
 */
export type Failure = { kind: FailureKind, 
/**
 * The cause, as a whole sentence.
 */
message: string, 
/**
 * What the user can do about it, as a whole sentence.
 */
next_step: string, };

export type FailureKind = "input" | "settings" | "key" | "quota" | "network" | "service" | "model" | "storage" | "cancelled" | "internal";

/**
 * A question for the judge: does the evidence entail the statement?
 */
export type Pair = { evidence: string, statement: string, };

export type Role = "embedder" | "ranker" | "judge";
