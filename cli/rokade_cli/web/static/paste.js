// Keeps the bold of a pasted page as **stars**, since it helps to tell the main line.

const BLOCKS = /^(P|DIV|H[1-6]|LI|TR|BLOCKQUOTE|PRE|TABLE|UL|OL)$/;

/**
 * @param {Node} node
 * @param {boolean} isBold
 * @returns {string}
 */
function textOf(node, isBold) {
	if (node instanceof Text) {
		const text = node.data.replace(/\s+/g, " ");
		return isBold ? text.replace(/\S(.*\S)?/, "**$&**") : text;
	}
	if (
		!(node instanceof HTMLElement) ||
		/^(SCRIPT|STYLE|DEL|S|STRIKE)$/.test(node.tagName)
	)
		return "";
	if (node.tagName === "BR") return "\n";
	const weight = /font-weight:\s*(\w+)/.exec(
		node.getAttribute("data-style") ?? "",
	)?.[1];
	const bold = weight
		? /bold|[6-9]00/.test(weight)
		: isBold || /^(B|STRONG)$/.test(node.tagName);
	const parent = node.parentElement;
	const number =
		parent instanceof HTMLOListElement
			? `${parent.start + [...parent.children].indexOf(node)}. `
			: "";
	const text =
		number + [...node.childNodes].map((child) => textOf(child, bold)).join("");
	if (!BLOCKS.test(node.tagName))
		return node.tagName === "TD" ? `${text}\t` : text;
	return /LI|TR/.test(node.tagName) ? `${text}\n` : `\n\n${text}\n\n`;
}

/**
 * Returns nothing if none of it is bold, and then the browser's own plain text does.
 * @param {string} html
 */
export function starredText(html) {
	// The page's security policy would drop the styles.
	const source = html.replace(/(<[^<>]*\s)style=/g, "$1data-style=");
	const text = textOf(
		new DOMParser().parseFromString(source, "text/html").body,
		false,
	)
		.replace(/\*\*( ?)\*\*/g, "$1")
		.replace(/ *\n */g, "\n")
		.replace(/\n{3,}/g, "\n\n");
	return text.includes("**") ? text.trim() : "";
}
