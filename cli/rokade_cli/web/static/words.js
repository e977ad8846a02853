// Each entry has the English words, and then the Dutch.
const WORDS = {
	tagline: [
		"Paste a text, see the game, take the PGN.",
		"Plak een tekst, bekijk de partij, neem de PGN mee.",
	],
	otherLanguage: ["Nederlands", "English"],
	textLabel: [
		"Paste or type a game or a report, or drop files here (Word, web page, text, PGN)",
		"Plak of typ een partij of een verslag, of sleep bestanden hierheen (Word, webpagina, tekst, PGN)",
	],
	open: ["Open files", "Bestanden openen"],
	example: ["Show an example", "Toon een voorbeeld"],
	undo: ["Undo", "Ongedaan maken"],
	clear: ["Clear", "Wissen"],
	games: ["Games", "Partijen"],
	attention: ["needs attention", "nakijken"],
	board: ["Board", "Bord"],
	first: ["Start position", "Beginstelling"],
	back: ["Previous move", "Vorige zet"],
	forward: ["Next move", "Volgende zet"],
	last: ["End of the line", "Einde van de variant"],
	flip: ["Flip", "Draai"],
	keys: [
		"← and → step through the moves; ↑ and ↓ switch to a side line.",
		"← en → lopen door de zetten; ↑ en ↓ wisselen naar een zijlijn.",
	],
	reading: ["As Rokade reads it", "Zo leest Rokade het"],
	mainLine: ["main line", "hoofdlijn"],
	sideLine: ["side line", "zijlijn"],
	prose: ["prose", "tekst"],
	error: ["error", "fout"],
	warning: ["warning", "waarschuwing"],
	faults: ["Faults", "Fouten"],
	onBoard: ["Show on the board", "Toon op het bord"],
	inText: ["Edit in the text", "Wijzig in de tekst"],
	write: ["Write {}", "Schrijf {}"],
	position: [
		"A FEN, or a list such as White: Kg1, Ra1, a2 Black: Kg8, h7",
		"Een FEN, of een lijst als Wit: Kg1, Ta1, a2 Zwart: Kg8, h7",
	],
	usePosition: ["Start from this position", "Begin in deze stelling"],
	beforeFault: ["Before the fault", "Vóór de fout"],
	noPosition: ["There is no position to show", "Er is geen stelling te tonen"],
	details: ["Names, date and result", "Namen, datum en uitslag"],
	white: ["White", "Wit"],
	black: ["Black", "Zwart"],
	event: ["Event", "Wedstrijd"],
	date: ["Date", "Datum"],
	result: ["Result", "Uitslag"],
	letters: ["Piece letters", "Letters van de stukken"],
	allGames: ["All games", "Alle partijen"],
	thisGame: ["This game", "Deze partij"],
	download: ["Download", "Downloaden"],
	copy: ["Copy", "Kopiëren"],
	copied: ["Copied.", "Gekopieerd."],
	copyYourself: ["Copy the selected text.", "Kopieer de geselecteerde tekst."],
	stillFaulty: [
		"Mind: there is still an error in it.",
		"Let op: er staat nog een fout in.",
	],
	noGames: [
		"No game was found in this text.",
		"In deze tekst is geen partij gevonden.",
	],
	notKept: [
		"This browser cannot keep the text over a reload.",
		"Deze browser kan de tekst niet bewaren bij het herladen.",
	],
	size: [
		"This page takes at most {}. For more, use the command rokade translate.",
		"Deze pagina neemt hoogstens {}. Gebruik voor meer de opdracht rokade translate.",
	],
	tooMany: [
		"This page takes at most {} games. For more, use the command rokade translate.",
		"Deze pagina neemt hoogstens {} partijen. Gebruik voor meer de opdracht rokade translate.",
	],
	search: [
		"This page seeks repairs in games of at most {}. For this one, use the command rokade repair.",
		"Deze pagina zoekt verbeteringen in partijen van hoogstens {}. Gebruik hiervoor de opdracht rokade repair.",
	],
	busy: [
		"The server is busy with other large texts. Try again shortly, or use the command rokade translate.",
		"De server is bezig met andere grote teksten. Probeer het zo nog eens, of gebruik de opdracht rokade translate.",
	],
	file: ["{}", "{}"],
	request: ["That did not work: {}", "Dat is niet gelukt: {}"],
	offline: [
		"The server does not answer. Is rokade serve still running?",
		"De server antwoordt niet. Draait rokade serve nog?",
	],
};

export const knows = (key) => Object.hasOwn(WORDS, key);

export function say(key, value = "") {
	return WORDS[key][document.documentElement.lang === "nl" ? 1 : 0].replace(
		"{}",
		() => value,
	);
}

export function speak(language) {
	document.documentElement.lang = language;
	for (const element of document.querySelectorAll("[data-say]")) {
		element.textContent = say(element.dataset.say);
	}
	for (const element of document.querySelectorAll("[data-label]")) {
		element.ariaLabel = say(element.dataset.label);
	}
}
