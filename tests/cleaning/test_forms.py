import pytest

from fairseq_asada.cleaning import Cleaner

FORM = "### Version\n\n3.1\n\n### Describe the bug\n\nThe map is upside down.\n\n### Logs\n\nn/a\n"
MATTER = "The map is upside down."
FORMS = {
    "headings": (FORM, MATTER),
    "in a fence": (f"```\n{FORM}```", MATTER),
    "in details": (f"<details><summary>Open</summary>\n\n{FORM}</details>", MATTER),
    "answer in a fence": (f"### What happened?\n```shell\n{MATTER}\nat f (a.js:1:2)\n```", MATTER),
    "check boxes": (f"- [x] I have read the guide\n  and agree with all of it\n\n{MATTER}", MATTER),
    "instructions": (
        "Please go to the forum for questions, as this tracker is for bugs.\n\n**Summary**\n"
        f"A clear and concise description of the bug.\n{MATTER}\n\n**Screenshots**\n"
        "If applicable, add screenshots to help explain your problem.",
        MATTER,
    ),
    "long bold line": (
        f"**What happens?**\n{MATTER}\n\n**If it is a bug, give us a demo. "
        + "It helps you. " * 20
        + "Paste it below:**",
        MATTER,
    ),
    "wrapped instruction": (
        f"Please make sure that this is a bug. By our\npolicy we close all else.\n\n{FORM}",
        MATTER,
    ),
    "closed question": (f"### How often does it happen?\n\nEvery time\n\n{FORM}", MATTER),
    "bare labels": (f"{MATTER}\n\ncc @maps\n\nModes:\n\nSystem information\nOS: Linux 6.1", MATTER),
    "question and answer": (f"Does it happen in safe mode?: Yes/No\n\n{MATTER}", MATTER),
    "gitlab": (
        f"## Summary\n\n{MATTER}\n\n## Possible fixes\n\n/label ~bug ~maps\n/cc @maps",
        MATTER,
    ),
    "bugzilla": (
        "User Agent: Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101\n\n"
        f"Steps to reproduce:\n\nOpen any route in print view.\n\nActual results:\n\n{MATTER}\n\n"
        "Expected results:\n\nNorth is at the top.",
        f"{MATTER}\nOpen any route in print view.",
    ),
    "service desk": (
        "Number: INC0010023\nCaller: Front Desk\nCategory: Hardware\nPriority: 3 - Moderate\n"
        "Assignment group: Field Services Level Two\nShort description: Scanner jams\n"
        "Description: It jams on every third sheet.",
        "Scanner jams\nIt jams on every third sheet.",
    ),
    "web form": (
        f"Name: A Customer\nEmail: a@example.com\nOrder number: 5521\nHow can we help?\n{MATTER}",
        MATTER,
    ),
    "table": (
        "<table><tr><td>Department</td><td>Sales</td></tr>"
        f"<tr><td>Description</td><td>{MATTER}</td></tr></table>",
        MATTER,
    ),
    "german": (
        "Umgebung:\nWindows 11\n\nBeschreibung:\nDie Karte steht auf dem Kopf.\n\n"
        "Erwartetes Verhalten:\nNorden ist oben.",
        "Die Karte steht auf dem Kopf.",
    ),
    "chinese": (
        "### 环境\n安卓 14\n### 问题描述\n地图上下颠倒。\n### 预期结果\n地图正常。",
        "地图上下颠倒。",
    ),
    "own heading": (f"# Flipped map\n\n{FORM}", f"Flipped map\n{MATTER}"),
    "heading that denies": (
        f"{FORM}\n### Not affected\n\nThe satellite view in print",
        f"{MATTER}\nNot affected\nThe satellite view in print",
    ),
    "expected": (f"Expected: the map is upright\nActual: {MATTER}", MATTER),
    "expected, and says so": (
        f"Expected: North should be up.\nActual: {MATTER}",
        f"{MATTER}\nNorth should be up.",
    ),
    "prose after a field": (f"Expected: north is up\n\n{MATTER}", MATTER),
    "a request is no instruction": (
        "### Feature\nPlease provide a map with offline support here.\n### Version\n3",
        "Please provide a map with offline support here.",
    ),
    "lone heading": (f"## Map bug\n{MATTER}", f"Map bug\n{MATTER}"),
    "only expected": (
        "### Expected behavior\nThe map is upright.",
        "Expected: The map is upright.",
    ),
    "short denial": ("Status: not approved\nPriority: High", "Status: not approved"),
    "only settings": ("### Version\n\n3.1 beta\n\n### Browser\n\nFirefox", "3.1 beta\nFirefox"),
    "empty": ("### Summary\n\n### Logs\n", "Summary\nLogs"),
}


@pytest.mark.parametrize(("text", "expected"), FORMS.values(), ids=FORMS)
def test_forms(text, expected):
    assert Cleaner().clean(text) == expected


THINGS = "kettle toaster heater blender mixer freezer".split()
STOCK = "Raised through kiosk {} of the staff portal."


def test_lines_that_a_corpus_repeats_are_learnt():
    cleaner = Cleaner.learn(
        f"{STOCK.format(number)}\nThe {thing} smokes.\nIt does not work."
        for number, thing in enumerate(THINGS)
    )
    text = f"{STOCK.format(77)}\nThe iron is cold.\nIt does not work."
    assert cleaner.clean(text) == "The iron is cold.\nIt does not work."
    assert cleaner.clean(STOCK.format(77)) == STOCK.format(77)
    assert Cleaner().clean(text) == text


def test_an_error_that_many_report_is_not_boilerplate():
    error = "Cannot open drawer 4 because the till is still counting."
    cleaner = Cleaner.learn(f"{error}\nI sold a {thing}." for thing in THINGS)
    assert cleaner.clean(f"{error}\nI sold a pan.") == f"{error}\nI sold a pan."


def test_copies_of_one_document_teach_nothing():
    assert Cleaner.learn(["The kettle smokes."] * 20) == Cleaner()


def test_a_question_that_many_ask_is_not_taken_for_the_form():
    texts = [f"How do I reset my badge?\nI sit by the {thing}." for thing in THINGS]
    assert Cleaner.learn(texts).clean(texts[0]) == texts[0]
