// Steps through a game, and adds a move to it. Both only move the caret or change the text.
import { goTo } from "./editor.js";
import { change } from "./edits.js";
import { draft, faultAtCaret, game, stepIndex } from "./state.js";

/** @param {"first" | "back" | "forward" | "last" | "up" | "down"} way */
export function step(way) {
	const steps = game()?.steps ?? [];
	let at = stepIndex();
	if (!steps.length) return;
	const others = at ? steps[steps[at].back].next : [];
	if (way === "first") at = 0;
	if (way === "back" && !faultAtCaret()) at = steps[at].back;
	if (way === "forward") at = steps[at].next[0] ?? at;
	if (way === "up" || way === "down")
		at = others[others.indexOf(at) + (way === "up" ? -1 : 1)] ?? at;
	while (way === "last" && steps[at].next.length) at = steps[at].next[0];
	goTo(steps[at].span[1]);
}

/** @param {number} place Returns the place behind the signs of the move that ends there. */
const behindSigns = (place) =>
	place +
	(/^[!?+#]*( \$\d+)*/.exec(draft().text.slice(place, place + 20))?.[0]
		.length ?? 0);

/**
 * A move that differs from the text's becomes a side line, and one for a fault takes its place.
 * @param {string} uci
 * @param {string} number
 * @param {string} san
 */
export function writeMove(uci, number, san) {
	const [steps, { text }] = [game()?.steps ?? [], draft()];
	const step = steps[stepIndex()];
	const fault =
		faultAtCaret() ??
		(step && !step.depth && !step.next.length
			? game()?.faults.find(({ fen }) => fen === step.fen)
			: undefined);
	/** @param {number} place @param {string} words */
	const put = (place, words, after = "", end = place) =>
		change([[place, end, words + after]], "", place + words.length);
	const known = step?.next.find((next) => steps[next].uci === uci);
	if (fault?.severity === "error")
		return put(fault.span[0], san, "", fault.span[1]);
	if (known) return goTo(steps[known].span[1]);
	if (step?.next.length)
		return put(
			behindSigns(steps[step.next[0]].span[1]),
			` (${number} ${san}`,
			")",
		);
	if (stepIndex())
		return put(
			behindSigns(step.span[1]),
			number.endsWith("..") ? ` ${san}` : ` ${number} ${san}`,
		);
	const place =
		game()?.result?.[0] ?? text.slice(0, game()?.span[1]).trimEnd().length;
	return put(
		place,
		`${place && !game()?.result ? "\n\n" : ""}${number} ${san}`,
		game()?.result ? " " : "",
	);
}
