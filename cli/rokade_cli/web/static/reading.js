// The text shown back, the list of games, and the details of one.
import { button, byId, make } from "./elements.js";
import { say } from "./words.js";

export function drawReading({ pieces, games }, choose) {
	const all = document.createDocumentFragment();
	for (const { text, game, step, fault } of pieces) {
		if (game === undefined) {
			all.append(text);
			continue;
		}
		const element = button(text, () =>
			choose(game, step, step ? undefined : fault),
		);
		const line = step && (games[game].steps[step].depth ? "side" : "main");
		const found = games[game].faults[fault];
		element.classList.add(...[line, found?.severity].filter(Boolean));
		element.title = found?.message ?? say(`${line}Line`);
		element.tabIndex = -1; // the arrow keys reach every move
		if (step) element.dataset.step = `${game}-${step}`;
		all.append(element);
	}
	byId("reading").replaceChildren(all);
	byId("reading").tabIndex = 0;
}

export function markStep(game, step, follows) {
	byId("reading")
		.querySelector("[aria-current]")
		?.removeAttribute("aria-current");
	const element = byId("reading").querySelector(
		`[data-step="${game}-${step}"]`,
	);
	element?.setAttribute("aria-current", "true");
	if (follows) element?.scrollIntoView({ block: "nearest" });
}

export function drawGames(games, choose) {
	const entries = games.map(({ tags, needsAttention }, index) => {
		const title = `${index + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"}, ${tags.Result}`;
		const entry = button(title, () => choose(index));
		if (needsAttention)
			entry.append(make("strong", {}, ` ⚠ ${say("attention")}`));
		return entry;
	});
	byId("games").replaceChildren(...(games.length > 1 ? entries : []));
}

export function drawDetails({ tags, ending }, current) {
	for (const [index, entry] of [...byId("games").children].entries()) {
		entry.setAttribute("aria-current", index === current);
	}
	byId("ending").textContent = ending;
	for (const field of byId("tags").querySelectorAll("[name]")) {
		const value = tags[field.name] === "?" ? "" : (tags[field.name] ?? "");
		const isoDate = /^\d{4}\.\d\d\.\d\d$/.test(value)
			? value.replaceAll(".", "-")
			: "";
		const isBeingTyped =
			field === document.activeElement && field.tagName === "INPUT";
		if (!isBeingTyped) field.value = field.type === "date" ? isoDate : value;
	}
}
