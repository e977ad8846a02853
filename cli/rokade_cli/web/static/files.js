// Opens files, each as a document of its own, and hands out the PGN.
import { revealCaret } from "./editor.js";
import { byId, fillSelect, make } from "./elements.js";
import { ask, read } from "./server.js";
import {
	addDrafts,
	draft,
	draftOf,
	gameIndex,
	isRead,
	state,
	update,
} from "./state.js";
import { letterNames, say } from "./words.js";

const LARGEST_FILE = 32 << 20; // a server may drop the connection on a larger one

/** @param {File[]} files */
async function open(files) {
	const drafts = [];
	const notices = [];
	for (const file of files) {
		if (file.size > LARGEST_FILE) {
			notices.push(say("size", `${LARGEST_FILE >> 20} MiB`));
			continue;
		}
		const found = await ask("open", { name: file.name }, file);
		if (!found?.length)
			notices.push(found ? say("empty-file", file.name) : state.notice);
		for (const { name, text } of found ?? []) drafts.push(draftOf(name, text));
	}
	if (drafts.length) addDrafts(drafts);
	update({ notice: notices.join(" ") });
}

async function pgn() {
	update({ taken: "" });
	if (!isRead()) await read();
	const scope = byId("scope").value;
	const parts = [];
	for (const { text } of scope === "documents" ? state.drafts : [draft()]) {
		parts.push(
			await ask(
				"pgn",
				{ to: state.to, ...(scope === "one" && { game: `${gameIndex()}` }) },
				text,
			),
		);
	}
	if (parts.includes(undefined)) return "";
	if (!parts.join("")) update({ notice: say("no-games") });
	return parts.join("");
}

const warning = () =>
	draft().games.some(({ faults }) =>
		faults.some((fault) => fault.severity === "error"),
	)
		? say("still-faulty")
		: "";

async function download() {
	const text = await pgn();
	if (!text) return;
	const href = URL.createObjectURL(
		new Blob([text], { type: "application/x-chess-pgn" }),
	);
	make("a", {
		href,
		download: `${draft().name.replace(/\.\w+$/, "") || "games"}.pgn`,
	}).click();
	setTimeout(() => URL.revokeObjectURL(href), 60000);
	update({ taken: warning() });
}

async function copy() {
	const text = await pgn();
	try {
		if (!text) return;
		await navigator.clipboard.writeText(text);
		update({ taken: `${say("copied")} ${warning()}` });
	} catch {
		update({ notice: say("not-copied") });
	}
}

async function showExample() {
	const response = await fetch("static/example.txt").catch(() =>
		update({ isAway: true }),
	);
	if (response) addDrafts([draftOf(say("example"), await response.text())]);
}

export function drawFiles() {
	fillSelect(
		byId("documents"),
		state.drafts.map(({ name }, index) => [
			index,
			name || `${say("untitled")} ${index + 1}`,
		]),
		state.open,
	);
	fillSelect(byId("to"), letterNames(), state.to);
	byId("undo").disabled = !draft().undo.length;
	byId("redo").disabled = !draft().redo.length;
	byId("taken").textContent = state.taken;
}

export function startFiles() {
	const picker = byId("files");
	byId("open").onclick = () => picker.click();
	picker.onchange = () => {
		open([...(picker.files ?? [])]);
		picker.value = "";
	};
	document.ondragover = (event) => {
		if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
	};
	document.ondrop = (event) => {
		if (!event.dataTransfer?.files.length) return;
		event.preventDefault();
		open([...event.dataTransfer.files]);
	};
	byId("new").onclick = () => addDrafts([draftOf()]);
	byId("example").onclick = showExample;
	byId("documents").onchange = () => {
		update({ open: +byId("documents").value, taken: "" });
		revealCaret();
	};
	byId("to").onchange = () => update({ to: byId("to").value, taken: "" });
	byId("scope").onchange = () => update({ taken: "" });
	byId("download").onclick = download;
	byId("copy").onclick = copy;
}
