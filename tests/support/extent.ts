/** `npm test` leaves out the longest tests, so that CI stays within 20 minutes. `-- --all` has them. */
export const RUNS_ALL = process.env.PLUMBLINE_TESTS !== 'short';
