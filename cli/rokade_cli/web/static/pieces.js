// The outline of each piece, in a square of 100.

const FOOT = "M24 88h52v-7q0-5-6-5H30q-6 0-6 5z";

/** @type {Record<string, string>} */
export const PIECES = {
	p: `M43 42a12 12 0 1 1 14 0q8 3 8 9h-8q1 17 11 25H32q10-8 11-25h-8q0-6 8-9z${FOOT}`,
	r: `M33 76l3-36-8-6V17h10v8h7v-8h10v8h7v-8h10v17l-8 6 3 36zM36 40h28${FOOT}`,
	n: `M32 76q1-13 15-22l2-9q-6 5-12 5l-7 7-12-7q3-8 13-24l8-6 1-9 9 8q28 5 23 57zM37 33h1${FOOT}`,
	b: `M37 76l4-12q-19-16 6-42a6 6 0 1 1 6 0q25 26 6 42l4 12zM41 64h18M57 36l-7 13${FOOT}`,
	q: `M31 76L15 30l17 22 2-32 11 29 5-35 5 35 11-29 2 32 17-22-16 46z${FOOT}`,
	k: `M32 76C8 48 28 32 43 43l4-14v-6h-7v-6h7v-7h6v7h7v6h-7v6l4 14C72 32 92 48 68 76zM43 43l7 22 7-22${FOOT}`,
};
