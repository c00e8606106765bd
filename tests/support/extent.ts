/** `npm test -- --short` leaves out the longest tests. */
export const RUNS_ALL = process.env.PLUMBLINE_TESTS !== 'short';
