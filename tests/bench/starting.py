"""How long the command and the full screen take to start."""

import shutil

from knowledge.packs import place_folder, place_ids
from tests.bench.timing import Row, in_turns, on_a_terminal, process

ROUNDS = 15
LIBRARIES = "import lark, rapidfuzz, pydantic\nclass Model(pydantic.BaseModel): name: str"
ASKS = {
    "in words": ["-m", "guide", "ask", "do i need a permit to grade 2 acres of a 6 acre lot in elm grove"],
    "by facts": [
        "-m",
        "guide",
        "ask",
        "--place",
        "elm-grove",
        "--topic",
        "permit",
        "--fact",
        "site_area=6 acres",
        "--fact",
        "disturbed_area=2 acres",
    ],
}
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("Hello")
Bare().run()
"""
# Where the rest of the first paint goes: each step adds to the one before.
TUNED = "import gc, os\ngc.set_threshold(200_000)\nos.environ['PYDANTIC_DISABLE_PLUGINS'] = '__all__'\n"
WITH_A_LIST = BARE_APP.replace("import Static", "import Input, OptionList").replace(
    'Static("Hello")', 'OptionList("Hello")\n        yield Input()'
)
PAINT_STEPS = {
    "a bare app with a list, an input, click and pydantic": f"{TUNED}import click\n"
    f"from pydantic import BaseModel, Field\n{WITH_A_LIST}",
    "that, with the guide's modules imported": f"{TUNED}import guide.ui.cli.converse, guide.ui.screen.app\n"
    f"{WITH_A_LIST}",
}
WHOLE_SESSION = [
    (b"", b"What would you like"),
    (b"can i pour paint down the storm drain in suamico\r", b"Not allowed"),
    (b"what about lake mills\r", b"construction site"),
    (b"do i need a permit to grade 2 acres in elm grove\r", b"percent"),
    (b"search pond\r", b"not an answer"),
]


def milliseconds(*arguments, **options):
    return lambda: process(*arguments, **options).seconds * 1000


def ask(scratch):
    for how, arguments in ASKS.items():
        times = in_turns(milliseconds(*arguments), milliseconds("-c", LIBRARIES), rounds=ROUNDS)
        yield Row(f"guide ask {how}, against importing its libraries", *times, "ms", at_most=1.5)


def paint(scratch):
    def until(words, *arguments):
        return lambda: on_a_terminal([(b"", words)], *arguments).seconds * 1000

    ours = until(WHOLE_SESSION[0][1], "-m", "guide", "--place", "elm-grove")
    others = (until(b"Hello", "-c", program) for program in (BARE_APP, *PAINT_STEPS.values()))
    whole, bare, *steps = in_turns(ours, *others, rounds=ROUNDS)
    yield Row("the first screen with its menu, against a bare Textual app", whole, bare, "ms", at_most=1.5)
    yield from (Row(f"  {what}", step, bare, "ms") for what, step in zip(PAINT_STEPS, steps, strict=True))
    peak = on_a_terminal(WHOLE_SESSION, "-m", "guide").megabytes
    yield Row("peak memory of the full screen", peak, None, "MB", at_most=100)


def places(scratch):
    crowded = scratch / "crowded"
    for number in range(1000 - len(place_ids())):
        folder = shutil.copytree(place_folder("suamico"), crowded / "places" / f"town-{number}")
        name = "".join("bdfgklmnpr"[int(digit)] + "a" for digit in f"{number:03}").title() + "ville"
        particulars = (folder / "place.toml").read_text(encoding="utf-8")
        (folder / "place.toml").write_text(
            particulars.replace("Suamico", name).replace("suamico", name), encoding="utf-8"
        )
    for how, arguments in ASKS.items():
        times = in_turns(milliseconds(*arguments, home=crowded), milliseconds(*arguments), rounds=ROUNDS)
        yield Row(f"guide ask {how} with 1,000 places, against five", *times, "ms", at_most=1.2)
