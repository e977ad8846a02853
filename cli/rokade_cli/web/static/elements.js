export const byId = (id) => document.getElementById(id);

// Children that are strings become text, so nothing that a user wrote is ever markup.
export function make(tag, properties, ...children) {
	const element = Object.assign(document.createElement(tag), properties);
	element.append(...children);
	return element;
}

export const button = (label, onclick, className = "") =>
	make("button", { type: "button", onclick, className }, label);
