// The form is a view of the text: it writes tags, or lines such as "White: Alfa" above the moves.
/** @import {Change, Game} from "./types.js" */
import { change } from "./edits.js";
import { all, byId } from "./elements.js";
import { draft, game, gameIndex, isRead } from "./state.js";
import { inEveryLanguage, say } from "./words.js";

const fields = all("#tags [name]");

/** @param {string} name */
const labelOf = (name) =>
	`(?:${inEveryLanguage(name.toLowerCase()).join("|")}): `;

/**
 * Finds a value among the lines of that kind just above the game's moves.
 * @param {Game} shown
 * @param {string} name
 * @returns {{value?: Change, end: number, isFirst: boolean}}
 */
function lookUp(shown, name) {
	const any = shown.isTagged
		? String.raw`\[\w+ ".*"\]`
		: `(?:${fields.map((field) => labelOf(field.name)).join("|")}).*`;
	const floor = Math.max(0, shown.head[0] - 4000);
	const above = draft().text.slice(floor, shown.head[0]);
	const lines = new RegExp(
		`(?<=^|\\n)(?:${any}[ \\t]*(?:\\n|$))+(?=\\n?$)`,
	).exec(above);
	if (!lines) return { end: shown.head[0], isFirst: true };
	const line = shown.isTagged
		? String.raw`\[${name} "((?:[^"\\]|\\.)*)"`
		: `^${labelOf(name)}(.*)`;
	const found = new RegExp(line, "md").exec(lines[0]);
	const [start, end] = (found?.indices?.[1] ?? []).map(
		(place) => floor + lines.index + place,
	);
	return {
		value: found ? [start, end, found[1]] : undefined,
		end: floor + lines.index + lines[0].length,
		isFirst: false,
	};
}

/**
 * @param {Game} shown
 * @param {string} name
 * @param {string} typed
 * @returns {Change[]}
 */
function changesFor(shown, name, typed) {
	const { value, end, isFirst } = lookUp(shown, name);
	const text = shown.isTagged ? typed.replace(/["\\]/g, "\\$&") : typed || "?";
	/** @type {Change[]} */
	const printed =
		name === "Result" && shown.result ? [[...shown.result, text]] : [];
	if (value) return [[value[0], value[1], text], ...printed];
	if (printed.length && !shown.isTagged) return printed;
	const line = shown.isTagged
		? `[${name} "${text}"]`
		: `${say(name.toLowerCase())}: ${text}`;
	const before = draft().text.slice(Math.max(0, end - 2), end);
	// Without a blank line above it, a heading would be the caption of the game before.
	const isApart = !isFirst || shown.isTagged || end > shown.span[0];
	const gap = (isApart ? /(^|\n)$/ : /^$|\n\n/).test(before)
		? ""
		: isApart || before.endsWith("\n")
			? "\n"
			: "\n\n";
	return [[end, end, `${gap}${line}\n${isFirst ? "\n" : ""}`], ...printed];
}

/** @param {Game} shown @param {string} name */
function shownValue(shown, name) {
	const written = lookUp(shown, name).value?.[2];
	const printed = shown.result && draft().text.slice(...shown.result);
	if (name === "Result")
		return (isRead() ? undefined : (written ?? printed)) ?? shown.tags.Result;
	const value =
		(shown.isTagged ? written?.replace(/\\(.)/g, "$1") : written) ??
		shown.tags[name] ??
		"";
	return value.replace(/(^|\.)\?[?.]*$/, "");
}

export function drawForm() {
	const shown = game();
	for (const field of fields) {
		const value = shown ? shownValue(shown, field.name) : "";
		if (field.value !== value) field.value = value;
		field.disabled = !shown;
	}
	const date = shown ? lookUp(shown, "Date").value?.[2] : "";
	fields[3].placeholder = say("date-hint");
	byId("odd-date").hidden = !/\d/.test(date ?? "") || /\d{4}/.test(date ?? "");
}

export function startForm() {
	for (const field of fields) {
		field[field.name === "Result" ? "onchange" : "oninput"] = () => {
			const shown = game();
			if (shown)
				change(
					changesFor(shown, field.name, field.value),
					`form ${field.name} ${gameIndex()}`,
				);
		};
	}
}
