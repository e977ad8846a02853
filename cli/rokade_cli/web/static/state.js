// The one state. The texts are the only truth, and all else follows from them.
/** @import {Draft, Game, Offer} from "./types.js" */

/** @returns {Draft} */
export function draftOf(name = "", text = "", caret = 0) {
	return { name, text, caret, games: [], undo: [], redo: [] };
}

export const state = {
	drafts: [draftOf()],
	open: 0,
	language: navigator.language.startsWith("nl") ? "nl" : "en",
	to: "en",
	flipped: false,
	/** The language and the text that the open draft's games were read from. */
	read: "",
	/** @type {{text: string, list: Offer[]}} */
	offers: { text: "", list: [] },
	isAway: false,
	notice: "",
	taken: "",
};

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} view */
export const watch = (view) => views.push(view);

/** @param {Partial<typeof state>} [changes] */
export function update(changes = {}) {
	Object.assign(state, changes);
	for (const view of views) view();
}

export const draft = () => state.drafts[state.open];
export const readKey = () => `${state.open} ${state.language} ${draft().text}`;
export const isRead = () => state.read === readKey();

export function gameIndex() {
	const { games, caret } = draft();
	return Math.max(
		0,
		games.findLastIndex((entry) => entry.span[0] <= caret),
	);
}

/** @returns {Game | undefined} */
export const game = () => draft().games[gameIndex()];

/** Finds the last move that begins before the caret. */
export function stepIndex() {
	const [steps, { caret }] = [game()?.steps ?? [], draft()];
	let found = 0;
	steps.forEach(({ span }, index) => {
		if (span[0] < caret && (!found || span[0] > steps[found].span[0]))
			found = index;
	});
	return found;
}

export function faultAtCaret() {
	const { caret } = draft();
	return game()?.faults.find(
		({ fen, span, severity }) =>
			fen && severity === "error" && span[0] < caret && caret <= span[1],
	);
}

/** @param {Draft[]} drafts An empty text makes way for them. */
export function addDrafts(drafts) {
	const kept = state.drafts.filter((old) => old.text || old.undo.length);
	update({
		drafts: [...kept, ...drafts],
		open: kept.length,
		read: "",
		notice: "",
		taken: "",
	});
}

export function save() {
	const { open, language, to, flipped } = state;
	const drafts = state.drafts.map(({ name, text, caret }) => [
		name,
		text,
		caret,
	]);
	sessionStorage.setItem(
		"rokade",
		JSON.stringify({ drafts, open, language, to, flipped }),
	);
}

export function restore() {
	const { drafts, ...rest } = JSON.parse(
		sessionStorage.getItem("rokade") ?? "{}",
	);
	if (!drafts) return;
	Object.assign(state, rest);
	state.drafts = drafts.map((/** @type {[string, string, number]} */ saved) =>
		draftOf(...saved),
	);
}
