"""Records docs/play.svg, the README's animation: python docs/record.py"""

import asyncio
import re
from pathlib import Path

from olgame.course.course import Course
from olgame.play.host import in_memory
from olgame.storage.pack import find_exercise
from olgame.ui.app.app import OlgameApp

# The first frame is also what a viewer without animation shows, so it starts mid-game.
SCENES = {
    "plan-the-survivor": ["00", "0", "1", "p", "1", "1"],
    "prove-the-squeeze": ["1/2\n", "3/4\n", "↑\b\b\b(1+b)/2\nN((1+b)/2)^M\n"],
    "tip-the-scale": [" → → 1←← 0 ", "→ → 1"],
    "swing-the-line": ["→1→1←←", "0→", "1"],
}
NAMED_KEYS = {"\n": "enter", "\b": "backspace", "↑": "up", "→": "right", "←": "left", " ": "space"}
SECONDS_A_FRAME = 2.2


async def screenshots():
    for name, steps in SCENES.items():
        source, pack = find_exercise(name)
        app = OlgameApp(Course(in_memory(), pack), pack.index_of(source))
        async with app.run_test(size=(80, 24)) as pilot:
            for keys in steps:
                await pilot.press(*(NAMED_KEYS.get(key, key) for key in keys))
                await pilot.pause(1)
                yield pilot.app.export_screenshot(title="olgame", simplify=True)


async def animation():
    frames = [
        re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL) async for svg in screenshots()
    ]
    box = re.search(r'viewBox="[^"]*"', frames[0])[0]
    style = (
        f".frame {{ opacity: 0; animation: show {SECONDS_A_FRAME * len(frames):.1f}s step-end "
        f"infinite }} .first {{ opacity: 1 }} @keyframes show {{ 0% {{ opacity: 1 }} "
        f"{100 / len(frames):.3f}%, 100% {{ opacity: 0 }} }}"
    )
    groups = [
        f'<g class="frame{"" if n else " first"}" style="animation-delay: '
        f'{n * SECONDS_A_FRAME:.1f}s">{frame}</g>'
        for n, frame in enumerate(frames)
    ]
    head = f'<svg {box} xmlns="http://www.w3.org/2000/svg">'
    return f"{head}<style>{style}</style>{''.join(groups)}</svg>\n"


if __name__ == "__main__":
    Path(__file__).with_name("play.svg").write_text(asyncio.run(animation()), encoding="utf-8")
