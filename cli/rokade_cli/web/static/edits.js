// Every change of the text comes through here, and can be undone without the server.
/** @import {Change, Game, Span} from "./types.js" */
import { draft, update } from "./state.js";

const MOST_UNDO = 300;
const PAUSE = 1000; // milliseconds after which typing begins a new step of undo
const last = { kind: "", time: 0 };

/**
 * Moves the places of a reading along, so that it holds until the next one comes.
 * @param {Game[]} games
 * @param {Change} change
 * @returns {Game[]}
 */
function shifted(games, [start, end, text]) {
	const growth = text.length - (end - start);
	/** @param {Span} span @returns {Span} */
	const move = ([first, stop]) => {
		const from = first >= end ? first + growth : Math.min(first, start);
		return [
			from,
			Math.max(from, stop > start ? Math.max(stop + growth, start) : stop),
		];
	};
	// A game that is typed over may be another, with other players.
	const stays = (/** @type {Game} */ { head }) =>
		!(start <= head[0] && head[0] < end);
	return games.filter(stays).map((game) => ({
		...game,
		span:
			start === game.span[0] &&
			text.endsWith("\n\n") &&
			last.kind.startsWith("form")
				? [start, move(game.span)[1]]
				: move(game.span),
		head: move(game.head),
		result: game.result && move(game.result),
		steps: game.steps.map((step) => ({ ...step, span: move(step.span) })),
		faults: game.faults.map((fault) => ({ ...fault, span: move(fault.span) })),
	}));
}

/**
 * @param {Change[]} changes
 * @param {string} [kind] Changes of one kind in quick succession are undone together.
 * @param {number} [caret] By default it stays with its move.
 */
export function change(changes, kind = "", caret = undefined) {
	const shown = draft();
	if (!kind || kind !== last.kind || Date.now() - last.time > PAUSE) {
		shown.undo = [
			...shown.undo.slice(-MOST_UNDO),
			{ text: shown.text, caret: shown.caret, games: shown.games },
		];
	}
	Object.assign(last, { kind, time: Date.now() });
	shown.redo = [];
	for (const one of changes.toSorted((a, b) => a[0] - b[0]).reverse()) {
		const [start, end, text] = one;
		shown.text = shown.text.slice(0, start) + text + shown.text.slice(end);
		shown.games = shifted(shown.games, one);
		if (shown.caret >= start)
			shown.caret = start + text.length + Math.max(0, shown.caret - end);
	}
	shown.caret = caret ?? shown.caret;
	update({ notice: "", taken: "", read: "" });
}

/**
 * Finds what was typed. The caret stands behind it, which settles where it is among like text.
 * @param {string} text
 * @param {number} caret
 * @param {string} kind
 */
export function typed(text, caret, kind) {
	const old = draft().text;
	const most = Math.min(old.length, text.length);
	let [head, tail] = [0, 0];
	while (
		tail < Math.min(most, text.length - caret) &&
		old.at(-1 - tail) === text.at(-1 - tail)
	)
		tail++;
	while (head < most - tail && old[head] === text[head]) head++;
	change(
		[[head, old.length - tail, text.slice(head, text.length - tail)]],
		kind,
		caret,
	);
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
	const shown = draft();
	const version = shown[way].pop();
	if (!version) return;
	shown[way === "undo" ? "redo" : "undo"].push({
		text: shown.text,
		caret: shown.caret,
		games: shown.games,
	});
	Object.assign(shown, version);
	last.kind = "";
	update({ notice: "", taken: "", read: "" });
}
