// The text box, over a copy of its text in which moves, faults and bold are marked.
/** @import {Span} from "./types.js" */
import { change, travel, typed } from "./edits.js";
import { byId, fill, make } from "./elements.js";
import { starredText } from "./paste.js";
import { draft, game, stepIndex, update } from "./state.js";
import { say } from "./words.js";

const box = byId("text");

/** @returns {string[]} The classes of each character. */
function classes() {
	const { text, games } = draft();
	const marks = Array(text.length).fill("");
	/** @param {Span} span @param {string} name */
	const mark = ([start, end], name) => {
		for (let place = start; place < Math.min(end, text.length); place++)
			marks[place] += ` ${name}`;
	};
	for (const { index, 0: found } of text.matchAll(
		/\*\*(?:[^*\n]|\n(?!\n))+\*\*/g,
	)) {
		const end = index + found.length;
		mark([index, index + 2], "stars");
		mark([index + 2, end - 2], "bold");
		mark([end - 2, end], "stars");
	}
	for (const { steps, faults } of games) {
		for (const { span, depth } of steps) mark(span, depth ? "side" : "main");
		for (const { span, severity } of faults) mark(span, severity);
	}
	mark(game()?.steps[stepIndex()]?.span ?? [0, 0], "here");
	return marks;
}

export function drawEditor() {
	const { text, caret } = draft();
	if (box.value !== text) {
		box.value = text;
		box.setSelectionRange(caret, caret);
	}
	box.placeholder = say("placeholder");
	const marks = classes();
	let place = 0;
	const lines = text.split("\n").map((line) => {
		/** @type {[string, string][]} */
		const runs = [];
		for (let first = 0, next = 1; first < line.length; next++) {
			if (next < line.length && marks[place + next] === marks[place + first])
				continue;
			runs.push([marks[place + first].trim(), line.slice(first, next)]);
			first = next;
		}
		place += line.length + 1;
		return runs;
	});
	fill(byId("marks"), lines, (runs) =>
		make(
			"div",
			{},
			...runs.map(([className, text]) => make("span", { className }, text)),
		),
	);
}

/** Scrolls the text alone, so that no button moves. */
export function revealCaret() {
	const lines = draft().text.slice(0, draft().caret).split("\n");
	const line = byId("marks").children[lines.length - 1];
	let left = lines[lines.length - 1].length;
	const run = [...line.children].find((child) => {
		left -= child.textContent?.length ?? 0;
		return left <= 0;
	});
	const [editor, shown] = [
		byId("editor"),
		(run ?? line).getBoundingClientRect(),
	];
	const frame = editor.getBoundingClientRect();
	if (shown.top < frame.top || shown.bottom > frame.bottom)
		editor.scrollTop += shown.top - frame.top - frame.height / 3;
}

/** @param {number} end */
export function goTo(end, start = end) {
	draft().caret = end;
	box.setSelectionRange(start, end);
	update();
	revealCaret();
}

/** @param {Span} span */
export function select([start, end]) {
	box.focus({ preventScroll: true });
	goTo(end, start);
}

/** @param {ClipboardEvent} event */
function paste(event) {
	const text = starredText(event.clipboardData?.getData("text/html") ?? "");
	if (!text) return;
	event.preventDefault();
	const start = box.selectionStart ?? 0;
	change([[start, box.selectionEnd ?? 0, text]], "", start + text.length);
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
	const key = event.key.toLowerCase();
	if (
		!(event.ctrlKey || event.metaKey) ||
		event.altKey ||
		!["z", "y"].includes(key)
	)
		return;
	event.preventDefault();
	travel(key === "y" || event.shiftKey ? "redo" : "undo");
	revealCaret();
}

export function startEditor() {
	box.addEventListener("input", (event) => {
		const { inputType = "" } = /** @type {InputEvent} */ (event);
		typed(
			box.value,
			box.selectionEnd ?? 0,
			/Paste|Drop|Cut/.test(inputType) ? "" : inputType,
		);
	});
	box.addEventListener("beforeinput", (event) => {
		if (!event.inputType.startsWith("history")) return;
		event.preventDefault();
		travel(event.inputType === "historyUndo" ? "undo" : "redo");
	});
	box.addEventListener("paste", paste);
	// A browser may scroll the box itself before the marks below it have grown.
	box.addEventListener("scroll", () => {
		byId("editor").scrollTop += box.scrollTop;
		box.scrollTop = 0;
	});
	document.addEventListener("selectionchange", () => {
		if (document.activeElement !== box || box.selectionEnd === draft().caret)
			return;
		draft().caret = box.selectionEnd ?? 0;
		update();
	});
	document.addEventListener("keydown", undoByKey);
	byId("undo").onclick = () => travel("undo");
	byId("redo").onclick = () => travel("redo");
}
