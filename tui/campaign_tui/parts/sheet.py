"""A character sheet or a crib, flowed into as many columns as there is room for."""

from rich.cells import cell_len
from textual.content import Content

from campaign.game.sheets import Section
from campaign_tui.parts.flow import Flow
from campaign_tui.parts.text import fitted, wrapped

_GAP = 2
_MOST_COLUMNS = 3


class Sheet(Flow):
    def __init__(self, sections: list[Section] | None = None, *, column: int = 32, id: str | None = None) -> None:
        super().__init__(id=id)
        self._sections = sections or []
        self._column = column

    def show(self, sections: list[Section], title: str = "") -> None:
        self.border_title = Content(title)
        if sections != self._sections:
            self._sections = sections
            self.refresh(layout=True)

    def laid_out(self, width: int) -> list[Content]:
        count = max(1, min(len(self._sections), _MOST_COLUMNS, (width + _GAP) // (self._column + _GAP)))
        each = (width + _GAP) // count - _GAP
        blocks = [_block(section, each) for section in self._sections]
        share = sum(map(len, blocks)) / count
        columns: list[list[Content]] = [[]]
        for block in blocks:
            if columns[-1] and len(columns) < count and len(columns[-1]) + len(block) / 2 > share:
                columns.append([])
            columns[-1] += block
        height = max(map(len, columns))
        rows = zip(*(column + [Content()] * (height - len(column)) for column in columns), strict=True)
        return [Content(" " * _GAP).join(cell.truncate(each, pad=True) for cell in row) for row in rows]


def _block(section: Section, width: int) -> list[Content]:
    """A label stands on a line of its own if it is long, or if its value would be a thin strip beside it."""
    widths = [cell_len(label) for label, _ in section.entries]
    labels = max((each for each in widths if each <= width // 2), default=0)
    lines = [Content.styled(section.title, "bold $text-accent")]
    for label, value in section.entries:
        beside = wrapped(value, width - labels - 1)
        if cell_len(label) > labels or (len(beside) > 2 and width < 50):
            lines += [Content.styled(piece, "$faint") for piece in wrapped(label, width)]
            lines += [Content(f"  {piece}") for piece in wrapped(value, width - 2)]
            continue
        for place, piece in enumerate(beside):
            lines.append(Content.assemble((fitted("" if place else label, labels), "$faint"), " ", piece))
    return lines
