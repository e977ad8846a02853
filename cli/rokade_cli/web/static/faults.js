// A game's faults, each with the buttons that mend it.
import { button, byId, make } from "./elements.js";
import { say } from "./words.js";

function positionField(place, actions) {
	const field = make("input", {
		placeholder: say("position"),
		ariaLabel: say("position"),
	});
	const use = () =>
		field.value.trim() &&
		actions.change([[place, place, `\n\n${field.value}\n\n`]]);
	field.onkeydown = (event) => event.key === "Enter" && use();
	return [field, button(say("usePosition"), use, "offer")];
}

function card(fault, index, actions) {
	const [start, end] = fault.span;
	const buttons = fault.suggestions.map((move) =>
		button(
			say("write", move),
			() => actions.change([[start, end, move]]),
			"offer",
		),
	);
	if (fault.code === "no-start-position")
		buttons.push(...positionField(start, actions));
	if (fault.board)
		buttons.push(button(say("onBoard"), () => actions.show(index)));
	if (end > start && fault.code !== "prose") {
		buttons.push(button(say("inText"), () => actions.select(start, end)));
	}
	const kind = make(
		"strong",
		{},
		`${say(fault.severity).replace(/^./, (first) => first.toUpperCase())}: `,
	);
	const message = make("p", {}, kind, fault.message);
	return make(
		"li",
		{ className: fault.severity },
		message,
		make("div", { className: "buttons" }, ...buttons),
	);
}

export function drawFaults(faults, actions) {
	byId("faults").replaceChildren(
		...faults.map((fault, index) => card(fault, index, actions)),
	);
}

export function drawOffers(offers, actions) {
	for (const { fault, label, changes } of offers.toReversed()) {
		const entry = byId("faults").children[fault];
		const settle = () => {
			entry.hidden = true;
		};
		const take = changes.length ? () => actions.change(changes) : settle;
		for (const other of entry.querySelectorAll(".offer")) {
			if (
				other.textContent ===
				say("write", label.split(" -> ").slice(1).join(" "))
			)
				other.remove();
		}
		entry.lastChild.prepend(button(label.replaceAll("->", "→"), take, "offer"));
	}
}
