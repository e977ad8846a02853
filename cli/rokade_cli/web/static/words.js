// The page's words come from Rokade's catalogue, in all its languages at once.
import { all } from "./elements.js";
import { state } from "./state.js";

/** @type {Record<string, {words: Record<string, string>, letters: Record<string, string>}>} */
const catalogues = await (await fetch("words")).json();

/** @param {string} key */
export const knows = (key) => Object.hasOwn(catalogues.en.words, key);

/** @param {string} key */
export const say = (key, value = "") =>
	catalogues[state.language].words[key].replace("{value}", () => value);

/** @param {string} key */
export const inEveryLanguage = (key) =>
	Object.values(catalogues).map(({ words }) => words[key]);

export const letterNames = () =>
	Object.entries(catalogues[state.language].letters);

export function drawWords() {
	if (document.body.dataset.language === state.language) return;
	document.documentElement.lang = document.body.dataset.language =
		state.language;
	for (const element of all("[data-say]"))
		element.textContent = say(element.dataset.say ?? "");
	for (const element of all("[data-label]"))
		element.ariaLabel = element.title = say(element.dataset.label ?? "");
}
