// Keeps the draft and its history, and ties the parts of the page together.
import { drawBoard, KEYS, WAYS } from "./board.js";
import { byId, make } from "./elements.js";
import { drawFaults, drawOffers } from "./faults.js";
import { drawDetails, drawGames, drawReading, markStep } from "./reading.js";
import { ask, open } from "./server.js";
import { say, speak } from "./words.js";

// A draft is its text, its emphasis and its corrected tags. Its places count bytes of UTF-8.
const EMPTY = ["", [], []];
const text = byId("text");
const history = [];
let draft = EMPTY;
let view = { games: [], pieces: [] };
let at = { game: 0, step: 0 };
let isFlipped = false;
let queue = Promise.resolve();
let waiting = 0;
let typing;

const bytesIn = (part) => new TextEncoder().encode(part).length;
const lettersBefore = (place) =>
	new TextDecoder().decode(new TextEncoder().encode(draft[0]).slice(0, place))
		.length;
const tell = (message) => byId("notice").replaceChildren(message);

// One at a time, since each builds on the draft that the last one left.
function inTurn(task) {
	waiting += 1;
	document.body.ariaBusy = "true";
	queue = queue
		.then(task)
		.catch((error) => tell(error.message))
		.then(() => {
			waiting -= 1;
			document.body.ariaBusy = String(waiting > 0);
		});
}

function keep() {
	try {
		sessionStorage.rokade = JSON.stringify({
			draft,
			typed: text.value,
			language: document.documentElement.lang,
		});
	} catch {
		tell(say("notKept"));
	}
}

function showStep(follows = false) {
	const { steps, faults } = view.games[at.game];
	const fault = faults[at.fault];
	drawBoard(
		fault?.board
			? { ...fault, name: say("beforeFault") }
			: (steps[at.step] ?? {}),
		isFlipped,
	);
	markStep(at.game, fault?.board ? 0 : at.step, follows);
}

const actions = {
	change: (changes) =>
		inTurn(async () => {
			// Places are those of the text that was read, so they do not hold if more was typed since.
			await read(text.value === draft[0] ? { changes } : { typed: text.value });
			byId("reading").focus({ preventScroll: true });
		}),
	show: (fault) => choose(at.game, undefined, fault),
	select(start, end) {
		text.setSelectionRange(lettersBefore(start), lettersBefore(end));
		text.focus();
	},
};

function showGame() {
	const game = view.games[at.game];
	const index = at.game;
	drawDetails(game, index);
	drawFaults(game.faults, actions);
	if (!game.needsAttention) return;
	const cards = byId("faults").firstChild;
	inTurn(async () => {
		if (!cards.isConnected) return;
		const offers = await ask(`offers/${index}`, {}, { draft });
		if (cards.isConnected) drawOffers(offers, actions);
	});
}

function choose(game, step, fault, isNew = game !== at.game) {
	const { steps, faults } = view.games[game];
	const error = faults.findIndex(
		(found) => found.severity === "error" && found.board,
	);
	const stop = faults[fault ?? error];
	const before = steps.findIndex((one) => one.board === stop?.board);
	at = {
		game,
		step: step ?? Math.max(before, 0),
		fault: step ? undefined : (fault ?? error),
	};
	if (isNew) showGame();
	showStep();
}

async function read(changes, from = draft, isRemembered = true) {
	const shown = text.value;
	let answer;
	try {
		answer = await ask("read", {}, { draft: from, ...changes });
	} catch (error) {
		byId("result").hidden ||= text.value !== draft[0];
		throw error;
	}
	if (isRemembered && JSON.stringify(answer.draft) !== JSON.stringify(draft))
		history.push(draft);
	history.splice(0, history.length - 100);
	view = answer;
	draft = answer.draft;
	if (text.value === shown && shown !== draft[0]) text.value = draft[0];
	tell(view.games.length || !draft[0].trim() ? "" : say("noGames"));
	keep();
	byId("undo").disabled = !history.length;
	byId("result").hidden = !view.games.length;
	byId("pgn").hidden = true;
	byId("taken").textContent = "";
	if (!view.games.length) return;
	drawReading(view, choose);
	drawGames(view.games, (game) => {
		choose(game);
		byId("reading")
			.querySelector(`[data-step="${game}-1"]`)
			?.scrollIntoView({ block: "nearest" });
	});
	choose(Math.min(at.game, view.games.length - 1), undefined, undefined, true);
}

async function catchUp() {
	clearTimeout(typing);
	if (text.value !== draft[0]) await read({ typed: text.value });
}

function startWith(getFiles) {
	inTurn(async () => {
		let all = EMPTY;
		for (const file of await getFiles()) {
			const end = bytesIn(all[0]);
			const sent = {
				draft: all,
				typed: all[0] && `${all[0]}\n\n`,
				pasted: [end && end + 2, end && end + 2, await open(file)],
			};
			all = (await ask("read", {}, sent)).draft;
		}
		at.game = 0;
		await read({}, all);
	});
}

function go(way) {
	const { steps } = view.games[at.game];
	if (!steps.length) return;
	at = { game: at.game, step: WAYS[way](steps, at.step) };
	showStep(true);
}

function takePgn(use) {
	inTurn(async () => {
		await catchUp();
		const isOne = byId("scope").value === "one";
		const pgn = await ask(
			"pgn",
			{ to: byId("to").value, ...(isOne && { game: at.game }) },
			{ draft },
		);
		const games = isOne ? [view.games[at.game]] : view.games;
		const isFaulty = games.some(({ faults }) =>
			faults.some((one) => one.severity === "error"),
		);
		byId("taken").textContent =
			`${await use(pgn)} ${isFaulty ? say("stillFaulty") : ""}`;
	});
}

async function setLanguage(language) {
	speak(language);
	const chosen = byId("to").value || "en";
	const options = (await ask("languages")).map(([value, name]) =>
		make("option", { value }, name),
	);
	byId("to").replaceChildren(...options);
	byId("to").value = chosen;
	await read({ typed: text.value }, draft, false);
}

text.oninput = () => {
	keep();
	clearTimeout(typing);
	typing = setTimeout(() => inTurn(catchUp), 350);
};
text.onpaste = (event) => {
	// Only markup with emphasis is worth more than the plain text beside it.
	const html = event.clipboardData.getData("text/html");
	if (!/<(b|strong|i|em|font)[\s>]|font-weight:\s*(bold|[6-9]00)/i.test(html))
		return;
	event.preventDefault();
	const typed = text.value;
	const places = [text.selectionStart, text.selectionEnd].map((end) =>
		bytesIn(typed.slice(0, end)),
	);
	inTurn(async () => {
		const other = await open(new Blob(["\ufeff", html]), "pasted.html");
		await read({ typed, pasted: [...places, other] });
	});
};
document.ondragover = (event) => {
	if (!event.dataTransfer.types.includes("Files")) return;
	event.preventDefault();
	document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
	const files = [...event.dataTransfer.files];
	document.body.classList.remove("dropping");
	if (!files.length) return;
	event.preventDefault();
	startWith(() => files);
};
document.onkeydown = (event) => {
	const way = KEYS[event.key];
	const isOwn =
		event.target.closest("#reading, #playing") ||
		["back", "forward"].includes(way);
	const isTyping = event.target.closest("input, textarea, select");
	if (
		!way ||
		!isOwn ||
		isTyping ||
		byId("result").hidden ||
		event.altKey ||
		event.metaKey
	)
		return;
	event.preventDefault();
	go(way);
};
for (const way of ["first", "back", "forward", "last"])
	byId(way).onclick = () => go(way);
byId("flip").onclick = () => {
	isFlipped = !isFlipped;
	showStep();
};
byId("open").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => {
	const files = [...target.files];
	target.value = "";
	if (files.length) startWith(() => files);
};
byId("example").onclick = () =>
	startWith(async () => [
		new File(
			[await (await fetch("static/example.html")).blob()],
			"example.html",
		),
	]);
byId("clear").onclick = () => startWith(() => []);
byId("undo").onclick = () =>
	inTurn(() => read({}, history.pop() ?? draft, false));
byId("language").onclick = () =>
	inTurn(() =>
		setLanguage(document.documentElement.lang === "nl" ? "en" : "nl"),
	);
byId("tags").onchange = ({ target }) => {
	const value =
		target.type === "date"
			? target.value.replaceAll("-", ".") || "????.??.??"
			: target.value.trim() || "?";
	const { game } = at;
	inTurn(async () => {
		await catchUp();
		await read({}, [
			draft[0],
			draft[1],
			[...draft[2], [view.games[game].anchor, { [target.name]: value }]],
		]);
	});
};
byId("download").onclick = () =>
	takePgn((pgn) => {
		const href = URL.createObjectURL(
			new Blob([pgn], { type: "application/x-chess-pgn" }),
		);
		make("a", { href, download: "rokade.pgn" }).click();
		setTimeout(() => URL.revokeObjectURL(href), 60_000);
		return "";
	});
byId("copy").onclick = () =>
	takePgn(async (pgn) => {
		Object.assign(byId("pgn"), { value: pgn, hidden: false }).select();
		try {
			await navigator.clipboard.writeText(pgn);
			return say("copied");
		} catch {
			return say("copyYourself"); // a page on plain HTTP has no clipboard
		}
	});

let kept = {};
try {
	kept = JSON.parse(sessionStorage.rokade);
} catch {
	// nothing was kept
}
draft = kept.draft ?? EMPTY;
text.value = kept.typed ?? "";
const preferred = navigator.languages
	.map((name) => name.slice(0, 2))
	.find((name) => ["nl", "en"].includes(name));
inTurn(() => setLanguage(kept.language ?? preferred ?? "en"));
