"""The packs that a page can open: its own, those dropped on it, and those that come with olgame."""

import base64
import tempfile
from pathlib import Path

from olgame.core import limits
from olgame.core.errors import OlgameError, quoted
from olgame.files.disk import safe_name
from olgame.files.pack import READY_PACKS, Pack, load_pack
from olgame.files.store import Store

_BUILT_IN = ("campaign", *READY_PACKS)


class Shelf:
    def __init__(self, store: Store, own: tuple[str, bytes] | None) -> None:
        """`own` is the site's pack, with its name."""
        self.store, self._folder = store, Path(tempfile.mkdtemp())
        self._own = dict([own] if own else [])
        self.first = own[0] if own else "campaign"
        self._loaded: dict[str, Pack] = {}

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([self.first, *self.store.names("packs"), *_BUILT_IN]))

    def pack(self, name: str) -> Pack:
        if name not in self._loaded:
            if name in self._own:
                self._loaded[name] = self._read(name, self._own[name])
            elif stored := self.store.read(f"packs/{name}"):
                self._loaded[name] = self._read(name, base64.b64decode(stored))
            elif name in _BUILT_IN:
                self._loaded[name] = load_pack(name)
            else:
                raise OlgameError(f"there is no pack {quoted(name)} here; drop its zip on the page")
        return self._loaded[name]

    def add(self, file: str, data: bytes) -> str:
        """Keep a dropped pack. Gives its name."""
        limits.check_bytes(len(data), limits.PUZZLE_BYTES, "a pack in a browser")
        pack = self._read(Path(file).stem, data)
        if not pack.entries:
            pack.require_sound()
        name = safe_name(pack.id) if pack.id else pack.name
        name = f"{name}-dropped" if name in (*self._own, "campaign") and pack.id else name
        self.store.write(f"packs/{name}", base64.b64encode(data).decode())
        self._loaded[name] = pack
        return name

    def _read(self, name: str, data: bytes) -> Pack:
        """From a file, as a pack without an id is known by its file's name."""
        path = self._folder / f"{name}.zip"
        path.write_bytes(data)
        try:
            return load_pack(path)
        except OlgameError as error:
            raise OlgameError(str(error).replace(f"{self._folder}/", "")) from None
