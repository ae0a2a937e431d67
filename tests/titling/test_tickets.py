"""A ticket's title says what is wrong or wanted."""

import pytest

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.guards.document import Document
from fairseq_asada.titling.model import CUT, Candidate, Proposal
from fairseq_asada.titling.statements import statements_in, statements_of
from fairseq_asada.titling.titler import Titler

FORM = "### Description\n\n{}\n\n### Version\n\n4.2\n"


class Asked:
    """It names the topic when asked for a title."""

    documents_at_once = 8

    def __init__(self, topic, answer=None, **proposal):
        self.proposal = Proposal([Candidate(topic, -1.0)], {}, 0, **proposal)
        self.answer, self.tickets = answer, []

    def propose(self, texts):
        return [self.proposal] * len(texts)

    def answers(self, tickets):
        self.tickets += tickets
        return [[Candidate(self.answer, -0.3)] if self.answer else [] for _ in tickets]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The app crashes when I click Save.", True),
        ("I cannot open the payroll portal. It shows a blank page.", True),
        ("It would be useful to pin a tab.", True),
        ("read_rows() skips the last line of the config.", True),
        (FORM.format("The totals are not rounded."), True),
        ("The totals are not rounded.", False),
        (FORM.format("We met the new supplier on Monday."), False),
        ("I was charged twice for March. Please refund one payment.", True),
        ("My parcel has not arrived. It was due on Monday.", True),
        ("The scanner is fine now. Unfortunately the printer gives blank labels.", True),
        ("Unfortunately I am not free on Monday.", False),
        ("Grandma cannot come to dinner on Sunday.", False),
        ("Which browser has the best menu?", False),
        ("The talks failed, and the union said that its members would strike.", False),
    ],
)
def test_what_counts_as_a_ticket(text, expected):
    assert Document(*Cleaner().read(text)).is_ticket == expected


@pytest.mark.parametrize(
    ("sentence", "statement"),
    [
        ("It would be nice to sort the list by date.", "sort the list by date"),
        ("I'd like to be able to mute one channel.", "Ability to mute one channel"),
        ("I am trying to merge two calendars.", "How to merge two calendars"),
        ("On start I keep getting a blank white screen.", "blank white screen"),
        ("On the new page you are unable to pick a date.", "unable to pick a date"),
        ("You see duplicated rows in the list", "duplicated rows in the list"),
        ('It shows the error "Disk quota is used up" twice.', "Disk quota is used up"),
        ("At the moment there is no way to undo a merge.", "there is no way to undo a merge"),
        ("=> the dialog never closes", "dialog never closes"),
        ("Sync fails with --dry-run set", "Sync fails with --dry-run set"),
    ],
)
def test_a_statement_leaves_out_its_writer(sentence, statement):
    found = list(statements_in(Document(sentence), 100))
    assert statement in found and not any(each.startswith("-") for each in found)


@pytest.mark.parametrize(
    ("sentence", "opening"),
    [
        ("We should have had a receipt after the payment.", "have had"),
        ("We could lose every order if the job stops.", "lose"),
        ("We could not open the till after the update.", "not open"),
        ("I would not like to reset every counter by hand.", "reset"),
        ("I want to report a fault in the till.", "How to"),
        ("If we get a timeout on the till again, I will call.", "timeout"),
    ],
)
def test_what_is_no_wish_and_no_fault_is_not_put_as_one(sentence, opening):
    assert not any(each.startswith(opening) for each in statements_in(Document(sentence), 100))


def test_the_phrase_in_which_an_answer_was_cut_off_is_left_out():
    answer = f"Export drops the header row, and the importer th{CUT}"
    assert list(statements_of(answer, 100)) == ["Export drops the header row"]


@pytest.mark.parametrize(
    ("text", "topic", "title"),
    [
        (
            "1. Open the editor\n2. Click Print\n\nThe print preview does not show page numbers.",
            "Open the editor",
            "Print preview does not show page numbers",
        ),
        (
            "I use the calendar plugin daily. It would be great to export events to a spreadsheet.",
            "Calendar plugin",
            "Export events to a spreadsheet",
        ),
    ],
)
def test_the_matter_beats_the_topic(text, topic, title):
    assert Titler(Asked(topic)).titles([text]) == [title]


def test_an_aside_is_no_fault_though_it_denies():
    text = "I was charged twice for March. I don't want to cancel my account for March."
    model = Asked("I don't want to cancel my account for March", competes_with_phrases=True)
    assert "charged twice" in Titler(model).titles([text])[0].lower()


def test_only_tickets_are_asked_about_and_an_answer_can_be_the_title():
    ticket = "I set up the backup script on our server. Since then disk usage doubles every night."
    model = Asked("Backup script", "Disk usage doubles every night.", competes_with_phrases=True)
    titles = Titler(model).titles(["Lunch is at noon.", ticket])
    assert model.tickets == [ticket] and titles[1] == "Disk usage doubles every night"


def test_a_fine_tuned_models_style_stands():
    model = Asked("Editor: print preview", has_own_style=True)
    text = "In the editor, the print preview does not work. The editor crashes."
    assert Titler(model).titles([text]) == ["Editor: print preview"]


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        (
            "The sum is off by one.\n\n```\nWARN cache.cc:3] Could not find the shared cache\n```",
            "The sum is off by one.",
        ),
        ("```\nWARN Could not find the shared cache\n```", "Could not find the shared cache"),
        (
            "This warning fills my screen.\n\n```\nWARN Could not find the shared cache\n```",
            "This warning fills my screen.\nCould not find the shared cache",
        ),
        (
            "### Summary\n\n### Export wipes the source on network drives\n\nEvery time.\n\n### OS",
            "Export wipes the source on network drives\nEvery time.",
        ),
        (
            "https://example.org/downloads/releases/2024/checksums.txt is empty.",
            "checksums.txt is empty.",
        ),
        (
            "### Summary\n\nTotals are not rounded.\n\n### Card maker and memory size\n\n8 GB",
            "Totals are not rounded.",
        ),
    ],
)
def test_cleaning_keeps_a_tickets_matter_and_no_more(text, cleaned):
    assert Cleaner().clean(text) == cleaned
