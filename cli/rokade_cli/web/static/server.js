// All that the page asks of the server, which only ever reads the text.
import {
	draft,
	game,
	gameIndex,
	isRead,
	readKey,
	state,
	update,
} from "./state.js";
import { knows, say } from "./words.js";

const PATIENCE = 3000; // milliseconds before a silent server is reported
const GIVE_UP = 30000;
const RETRY = 2000;

/**
 * Returns nothing if it failed, and then the page says why.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {string | Blob} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, body = undefined) {
	const search = new URLSearchParams({ messages: state.language, ...query });
	const slow = setTimeout(() => update({ isAway: true }), PATIENCE);
	try {
		const method = body === undefined ? "GET" : "POST";
		const response = await fetch(`${path}?${search}`, {
			method,
			body,
			signal: AbortSignal.timeout(GIVE_UP),
		});
		const answer = await response.json();
		if (state.isAway) update({ isAway: false });
		if (response.ok) return answer;
		const { cause, detail } = answer;
		update({ notice: say(knows(cause) ? cause : "request", detail || cause) });
	} catch {
		update({ isAway: true });
	} finally {
		clearTimeout(slow);
	}
}

const asked = { key: "", offers: "", timer: 0 };

/** Reads the text as it is now. An answer about an older text is thrown away. */
export async function read() {
	const [key, sent] = [readKey(), draft()];
	clearTimeout(asked.timer);
	asked.key = key;
	const games = await ask("read", {}, sent.text);
	if (key !== readKey()) return;
	if (games) {
		sent.games = games;
		update({ read: key });
	} else if (state.isAway) {
		later(RETRY);
	}
}

async function findOffers() {
	const { text } = draft();
	const key = `${gameIndex()} ${readKey()}`;
	if (key === asked.offers) return;
	asked.offers = key;
	const list = await ask(`offers/${gameIndex()}`, {}, text);
	if (key === asked.offers && list) update({ offers: { text, list } });
	else if (state.isAway) asked.offers = "";
}

export function keepReading() {
	if (isRead()) {
		asked.key = "";
		if (state.isAway) later(RETRY);
		else if (game()?.faults.length) findOffers();
	} else if (asked.key !== readKey()) {
		Object.assign(asked, { key: readKey(), offers: "" });
		later(120);
	}
}

/** @param {number} delay */
function later(delay) {
	clearTimeout(asked.timer);
	asked.timer = setTimeout(read, delay);
}
