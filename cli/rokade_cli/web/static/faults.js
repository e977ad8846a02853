// The faults of the game at the caret, each with the buttons that mend it.
/** @import {Offer} from "./types.js" */
import { revealCaret, select } from "./editor.js";
import { change } from "./edits.js";
import { byId, fill, make } from "./elements.js";
import { draft, game, state } from "./state.js";
import { say } from "./words.js";

/** Offers hold for the very text that they were made for. */
const offers = () =>
	state.offers.text === draft().text ? state.offers.list : [];

/** @param {Offer} offer */
function mendButton(offer) {
	const onclick = (/** @type {MouseEvent} */ event) => {
		if (event.detail > 1) return; // the second click would mend the next fault
		const [start, , text] = offer.changes[0];
		change(offer.changes, "", start + text.split(" {")[0].length);
		revealCaret();
	};
	return make(
		"button",
		{ type: "button", className: "offer", onclick },
		offer.label,
	);
}

export function drawFaults() {
	const faults = game()?.faults ?? [];
	const cards = faults.map(({ severity, message }) => ({
		severity,
		message,
		label: say("in-text"),
	}));
	fill(byId("faults"), cards, ({ severity, message, label }, index) => {
		const onclick = () => select(game()?.faults[index].span ?? [0, 0]);
		const buttons = make(
			"div",
			{ className: "row" },
			make("button", { type: "button", onclick }, label),
			make("span", { className: "row" }),
		);
		const card = make("li", {}, make("p", {}, message), buttons);
		card.dataset.severity = severity;
		return card;
	});
	byId("faults")
		.querySelectorAll("span.row")
		.forEach((row, index) => {
			const isLast =
				faults.findLastIndex(
					({ span }) => span[0] === faults[index].span[0],
				) === index;
			fill(
				row,
				offers().filter(
					({ fault }) => isLast && fault === faults[index].span[0],
				),
				mendButton,
			);
		});
}
