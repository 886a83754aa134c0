"""Who uploaded a submission to Gradescope."""

from pathlib import Path

import msgspec

from olgame.core import limits
from olgame.core.errors import OlgameError, located
from olgame.files.disk import decode, read_limited


class _User(msgspec.Struct):
    email: str | None = None
    sid: str | int | None = None


class _Metadata(msgspec.Struct):
    users: list[_User]


def uploaders_ids(metadata: Path) -> list[str]:
    """Each one's student id, email, and email's first part."""
    with located(metadata), metadata.open("rb") as stream:
        text = decode(read_limited(stream, limits.ZIP_BYTES, "Gradescope's metadata"))
        try:
            users = msgspec.json.decode(text, type=_Metadata).users
        except (msgspec.DecodeError, RecursionError) as error:
            raise OlgameError(f"not Gradescope's submission_metadata.json: {error}") from None
    ids = []
    for user in users:
        email = (user.email or "").strip()
        ids += [str(user.sid or "").strip(), email, email.partition("@")[0]]
    return list(dict.fromkeys(filter(None, ids)))
