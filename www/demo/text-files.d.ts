/** The demo's build imports these as their text. */
declare module '*.html' {
  const text: string;
  export default text;
}

declare module '*.jsonl' {
  const text: string;
  export default text;
}
