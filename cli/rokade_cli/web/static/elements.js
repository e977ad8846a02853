// Views change elements in place: one that is replaced under the mouse loses its click.

/** @param {string} id */
export const byId = (id) =>
	/** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} selector */
export const all = (selector) =>
	/** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
	const element = Object.assign(document.createElement(tag), properties);
	element.append(...children);
	return element;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Gives `parent` a child for each item, and keeps those whose item is as it was.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item, index: number) => Element} draw
 */
export function fill(parent, items, draw) {
	const children = [...parent.children];
	items.forEach((item, index) => {
		const [key, old] = [JSON.stringify(item), children[index]];
		if (old && drawn.get(old) === key) return;
		const child = draw(item, index);
		drawn.set(child, key);
		if (old) old.replaceWith(child);
		else parent.append(child);
	});
	for (const child of children.slice(items.length)) child.remove();
}

/**
 * @param {HTMLInputElement} select
 * @param {[string | number, string][]} options
 * @param {string | number} chosen
 */
export function fillSelect(select, options, chosen) {
	fill(select, options, ([value, label]) => make("option", { value }, label));
	if (select.value !== `${chosen}`) select.value = `${chosen}`;
}
