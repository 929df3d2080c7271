"""What the story calls a character, an Eido, an item or a seat."""

from collections.abc import Mapping
from typing import assert_never

from projections.game import COIN_PREFIX
from projections.narration_filler import Named
from projections.reader import Reader
from projections.table import TableState


class Names:
    """The first of the `tables` that knows an id names it. One that none knows stands as it is."""

    def __init__(self, templates: Mapping[str, str], reader: Reader, *tables: TableState) -> None:
        self._templates = templates
        self._reader = reader
        self._tables = tables

    def of(self, named: Named, identifier: str) -> str:
        match named:
            case "character":
                return self.character(identifier)
            case "place":
                return self.place(int(identifier))
            case "item":
                return self.item(identifier)
            case "seat":
                return self.seat(identifier)
            case _:
                assert_never(named)

    def character(self, character: str) -> str:
        for table in self._tables:
            sheet = table.game.sheets.get(character)
            if sheet is None and self._reader.gm:
                sheet = table.game.reserves.get(character)
            if sheet is not None:
                return sheet.name or character
        return character

    def place(self, number: int) -> str:
        eido = self._tables[0].game.board.eidos.get(number)
        if eido is None or not eido.name:
            return self._templates["place"].format(number=number)
        return self._templates["place.named"].format(name=eido.name, number=number)

    def item(self, item: str) -> str:
        if item.startswith(COIN_PREFIX):
            return self._templates["item.coin"].format(number=item.removeprefix(COIN_PREFIX))
        return self._templates["item"].format(name=self._item_name(item) or item)

    def seat(self, seat_id: str) -> str:
        seat = self._tables[0].seats.get(seat_id)
        if seat is None:
            return seat_id
        if seat.bot:
            return self._templates["seat.bot"].format(name=seat.name)
        return seat.name or self._templates.get(f"seat.{seat.role}", seat_id)

    def _item_name(self, item: str) -> str:
        for table in self._tables:
            for character in table.game.characters.values():
                if item in character.items:
                    return character.items[item].item.name
            if item in table.game.lying:
                return table.game.lying[item].item.name
        return ""
