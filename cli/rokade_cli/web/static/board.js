// Draws a FEN, and writes the moves that are made on it into the text.
import { revealCaret } from "./editor.js";
import { byId, fill, make } from "./elements.js";
import { writeMove } from "./moves.js";
import { PIECES } from "./pieces.js";
import { ask, read } from "./server.js";
import {
	faultAtCaret,
	game,
	isRead,
	state,
	stepIndex,
	update,
} from "./state.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/** The move that is being made. @type {{fen: string, number: string, moves: Record<string, string>, from: string, choices: string[]}} */
const hand = { fen: "", number: "", moves: {}, from: "", choices: [] };
let turn = Promise.resolve(); // clicks wait for each other, so that a slow server loses none

export const shownFen = () =>
	faultAtCaret()?.fen ?? game()?.steps[stepIndex()]?.fen ?? START;

/** @param {number} square */
const nameOf = (square) => "abcdefgh"[square % 8] + (1 + (square >> 3));

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes))
		element.setAttribute(name, `${value}`);
	element.textContent = text;
	return element;
}

/** @param {{square: number, cell: number, piece: string, mark: string}} about */
function drawSquare({ square, cell, piece, mark }) {
	const name = nameOf(square);
	const group = shape("g", {
		transform: `translate(${10 * (cell % 8)} ${10 * (cell >> 3)})`,
		"data-square": name,
		"data-piece": piece,
	});
	const side = { width: 10, height: 10 };
	group.append(
		shape("rect", {
			...side,
			class: (square + (square >> 3)) % 2 ? "light" : "dark",
		}),
	);
	if (mark)
		group.append(
			mark === "target"
				? shape("circle", { cx: 5, cy: 5, r: 4, class: mark })
				: shape("rect", { ...side, class: mark }),
		);
	if (cell % 8 === 0) group.append(shape("text", { x: 0.3, y: 2.3 }, name[1]));
	if (cell > 55) group.append(shape("text", { x: 8.3, y: 9.5 }, name[0]));
	const outline = PIECES[piece.toLowerCase()];
	if (outline)
		group.append(
			shape("path", {
				d: outline,
				transform: "scale(.1)",
				class: piece > "Z" ? "piece black" : "piece",
			}),
		);
	return group;
}

/** @param {number} square */
function markOf(square) {
	const [name, fault] = [nameOf(square), faultAtCaret()];
	if (hand.from === name) return "picked";
	if (
		hand.from &&
		Object.keys(hand.moves).some((uci) => uci.startsWith(hand.from + name))
	)
		return "target";
	if (fault) return fault.squares.includes(square) ? "fault" : "";
	return game()?.steps[stepIndex()]?.uci.includes(name) ? "last" : "";
}

export function drawBoard() {
	const fen = shownFen();
	if (fen !== hand.fen) Object.assign(hand, { from: "", choices: [] });
	const pieces = fen
		.split(/[ []/)[0]
		.replaceAll("~", "")
		.replace(/\d/g, (count) => ".".repeat(+count))
		.replaceAll("/", "");
	const squares = Array.from({ length: 64 }, (_, cell) => {
		const square = state.flipped ? cell ^ 7 : cell ^ 56;
		return { square, cell, piece: pieces[square ^ 56], mark: markOf(square) };
	});
	byId("board").dataset.fen = fen;
	fill(byId("board"), squares, drawSquare);
	byId("promotion").hidden = !hand.choices.length;
	fill(byId("promotion"), hand.choices, (uci) =>
		make(
			"button",
			{ type: "button", onclick: () => play(uci) },
			hand.moves[uci],
		),
	);
}

/** @param {string} uci */
function play(uci) {
	Object.assign(hand, { from: "", choices: [] });
	writeMove(uci, hand.number, hand.moves[uci]);
	revealCaret();
}

/** @param {string} square @param {boolean} picks */
async function touch(square, picks) {
	if (!isRead()) await read();
	const fen = shownFen();
	if (!isRead()) return;
	if (picks && (!hand.from || hand.fen !== fen)) {
		const legal = await ask("moves", {
			fen,
			variant: game()?.variant ?? "Standard",
			to: game()?.language ?? state.language,
		});
		if (!legal) return;
		Object.assign(hand, legal, { fen, from: "" });
	}
	const starting = (/** @type {string} */ start) =>
		Object.keys(hand.moves).filter((uci) => uci.startsWith(start));
	const moves = hand.from ? starting(hand.from + square) : [];
	if (moves.length === 1) return play(moves[0]);
	if (moves.length)
		hand.choices = [..."qrbnk"]
			.map((piece) => hand.from + square + piece)
			.filter((uci) => uci in hand.moves);
	else if (picks)
		Object.assign(hand, {
			from: starting(square).length ? square : "",
			choices: [],
		});
	update();
}

/** @param {PointerEvent} event */
function point(event) {
	const under = document.elementFromPoint(event.clientX, event.clientY);
	const square = under?.closest("[data-square]")?.getAttribute("data-square");
	if (square)
		turn = turn.then(() => touch(square, event.type === "pointerdown"));
}

export function startBoard() {
	byId("board").onpointerdown = byId("board").onpointerup = point;
}
