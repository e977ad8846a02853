// The board, and the way through a game's steps.
import { byId } from "./elements.js";
import { say } from "./words.js";

export function drawBoard({ board, name, last = [], squares = [] }, isFlipped) {
	const query = new URLSearchParams([
		["fen", board ?? "4k3/8/8/8/8/8/8/4K3 w - - 0 1"],
		...last.map((square) => ["last", square]),
		...squares.map((square) => ["fault", square]),
		...(isFlipped ? [["flipped", ""]] : []),
	]);
	const image = byId("board");
	image.src = `board.svg?${query}`;
	image.alt = board ? `${say("board")}: ${board.split(" ")[0]}` : "";
	image.style.visibility = board ? "visible" : "hidden";
	byId("step").textContent = board ? name : say("noPosition");
	byId("flip").ariaPressed = String(isFlipped);
}

function beside(steps, at, offset) {
	const choices = at ? steps[steps[at].back].next : [0];
	return choices.at((choices.indexOf(at) + offset) % choices.length);
}

// Each gives the step that it leads to from `at`.
export const WAYS = {
	first: () => 0,
	back: (steps, at) => steps[at].back,
	forward: (steps, at) => steps[at].next[0] ?? at,
	last(steps, at) {
		let step = at;
		while (steps[step].next.length) step = steps[step].next[0];
		return step;
	},
	up: (steps, at) => beside(steps, at, -1),
	down: (steps, at) => beside(steps, at, 1),
};

export const KEYS = {
	Home: "first",
	ArrowLeft: "back",
	ArrowRight: "forward",
	End: "last",
	ArrowUp: "up",
	ArrowDown: "down",
};
