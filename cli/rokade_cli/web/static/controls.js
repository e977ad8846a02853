// The list of games, the buttons that step, and the words beside the board.
import { shownFen } from "./board.js";
import { goTo } from "./editor.js";
import { byId, fillSelect } from "./elements.js";
import { step } from "./moves.js";
import {
	draft,
	faultAtCaret,
	game,
	gameIndex,
	isRead,
	state,
	stepIndex,
	update,
} from "./state.js";
import { say } from "./words.js";

/** @type {Record<string, Parameters<typeof step>[0]>} */
const KEYS = {
	ArrowLeft: "back",
	ArrowRight: "forward",
	ArrowUp: "up",
	ArrowDown: "down",
	Home: "first",
	End: "last",
};

export function drawControls() {
	const { games, text } = draft();
	/** @type {[number, string][]} */
	const names = games.map(({ tags, faults }, index) => [
		index,
		`${faults.length ? "⚠ " : ""}${index + 1}/${games.length} ${tags.White ?? "?"} – ${tags.Black ?? "?"}`,
	]);
	fillSelect(
		byId("games"),
		names.length ? names : [[0, say("games")]],
		gameIndex(),
	);
	const isBlack = shownFen().includes(" b ");
	byId("step").textContent = faultAtCaret()
		? say("before-fault")
		: (game()?.steps[stepIndex()]?.name ?? say("first"));
	byId("turn").textContent = say(isBlack ? "black-to-move" : "white-to-move");
	const pockets = /\[(\w+)]/.exec(shownFen())?.[1] ?? "";
	byId("turn").append(
		" ",
		...[...pockets].map((piece) => "♕♖♗♘♙♛♜♝♞♟"["QRBNPqrbnp".indexOf(piece)]),
	);
	byId("turn").className = isBlack ? "black" : "";
	byId("ending").textContent =
		game()?.ending ?? (text.trim() && isRead() ? say("no-games") : "");
	byId("flip").ariaPressed = `${state.flipped}`;
}

export function startControls() {
	for (const way of /** @type {const} */ (["first", "back", "forward", "last"]))
		byId(way).onclick = () => step(way);
	byId("flip").onclick = () => update({ flipped: !state.flipped });
	byId("games").onchange = () =>
		goTo(draft().games[+byId("games").value].head[0]);
	document.addEventListener("keydown", (event) => {
		const isTyping =
			event.target instanceof Element &&
			event.target.matches("input, textarea, select");
		if (isTyping || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
		event.preventDefault();
		step(KEYS[event.key]);
	});
}
