/** Imported `with { type: 'text' }`, a style sheet is its text. */
declare module '*.css' {
  const rules: string;
  export default rules;
}
