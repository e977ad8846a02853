"""Draws `docs/speed.svg` from the tables of `docs/figures.md`, where the figures stand."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
PANELS = {
    "Whole files": "Times as fast as the peer",
    "Filters": "Time as a multiple of reading",
}
FILES = {"otb": "#2f6690", "lichess": "#e0a030"}


def rows_under(heading: str) -> list[list[str]]:
    """Returns the cells of its first table."""
    section = (DOCS / "figures.md").read_text().split(f"### {heading}\n")[1]
    lines = re.search(r"(?m)(^\|.*\n)+", section)[0].splitlines()[2:]
    return [[re.sub("[`*†]", "", cell).strip() for cell in line.split("|")[1:-1]] for line in lines]


def draw(axes: plt.Axes, rows: list[list[str]], title: str) -> None:
    for place, (name, colour) in enumerate(FILES.items()):
        heights = [index + 0.4 * place - 0.2 for index in range(len(rows))]
        values = [float(row[place - len(FILES)]) for row in rows]
        axes.bar_label(axes.barh(heights, values, 0.38, color=colour, label=name), padding=3)
    axes.set_yticks(range(len(rows)), [f"{row[0]}\nagainst {row[1]}" for row in rows])
    axes.axvline(1, color="grey", linewidth=0.8, zorder=0)
    axes.set_title(title, loc="left", fontweight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0.1)
    axes.invert_yaxis()


def main() -> None:
    plt.rcParams |= {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "rokade"}
    tables = {title: rows_under(heading) for heading, title in PANELS.items()}
    sizes = list(map(len, tables.values()))
    figure, panels = plt.subplots(2, figsize=(8, 7), height_ratios=sizes, layout="constrained")
    for axes, (title, rows) in zip(panels, tables.items(), strict=True):
        draw(axes, rows, title)
    panels[0].legend(frameon=False, loc="lower right")
    figure.savefig(DOCS / "speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
