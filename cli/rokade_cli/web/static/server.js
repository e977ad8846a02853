// Everything that the page asks of the server. A failure has a message for the user.
import { knows, say } from "./words.js";

export async function ask(path, query = {}, sent = undefined) {
	const search = new URLSearchParams({
		messages: document.documentElement.lang,
		...query,
	});
	const isFile = sent instanceof Blob;
	const request = sent && {
		method: "POST",
		headers: {
			"Content-Type": isFile ? "application/octet-stream" : "application/json",
		},
		body: isFile ? sent : JSON.stringify(sent),
	};
	const response = await fetch(`${path}?${search}`, request).catch(() => {
		throw new Error(say("offline"));
	});
	if (response.ok) return response.json();
	const { cause, detail } = await response
		.json()
		.catch(() => ({ detail: response.statusText }));
	throw new Error(say(knows(cause) ? cause : "request", detail || cause));
}

// A server may drop the connection on a larger one, before it can say why.
const LARGEST_FILE = 4 << 20;

export async function open(file, name = file.name) {
	if (file.size > LARGEST_FILE)
		throw new Error(say("size", `${LARGEST_FILE >> 20} MiB`));
	return ask("open", { name }, file);
}
