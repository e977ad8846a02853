import { drawBoard, startBoard } from "./board.js";
import { drawControls, startControls } from "./controls.js";
import { drawEditor, revealCaret, startEditor } from "./editor.js";
import { byId } from "./elements.js";
import { drawFaults } from "./faults.js";
import { drawFiles, startFiles } from "./files.js";
import { drawForm, startForm } from "./form.js";
import { keepReading, read } from "./server.js";
import { isRead, restore, save, state, update, watch } from "./state.js";
import { drawWords, say } from "./words.js";

/** @param {() => void} action A browser may forbid storage, or have no room. */
function withStorage(action) {
	try {
		action();
	} catch {
		state.notice ||= say("not-kept");
	}
}

function drawAlerts() {
	byId("away").hidden = !state.isAway;
	byId("notice").hidden = !state.notice;
	byId("notice").textContent = state.notice;
	document.body.ariaBusy = `${!isRead()}`;
}

withStorage(restore);
for (const start of [
	startEditor,
	startBoard,
	startControls,
	startForm,
	startFiles,
])
	start();
watch(() => withStorage(save));
for (const view of [
	drawWords,
	drawEditor,
	drawBoard,
	drawControls,
	drawFaults,
	drawForm,
	drawFiles,
	drawAlerts,
	keepReading,
])
	watch(view);
byId("retry").onclick = read;
byId("notice").onclick = () => update({ notice: "" });
byId("language").onclick = () =>
	update({
		language: state.language === "nl" ? "en" : "nl",
		notice: "",
		taken: "",
	});
update();
revealCaret();
