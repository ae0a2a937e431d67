"""Each row is a document, a model's candidate, and the title that the guards make of it."""

import pytest

from fairseq_asada.guards.check import guarded
from fairseq_asada.guards.document import Document
from fairseq_asada.text.tokenizer import detokenize, tokenize
from fairseq_asada.text.words import root

SAME, REJECTED = object(), None
MORE = " The site manager wrote to all of the tenants about it."

POLARITY = [
    ("The ladder is not stable on gravel.", "Ladder stable on gravel", REJECTED),
    ("The ladder is not stable on gravel.", "Ladder not stable", SAME),
    ("The ladder isn’t stable on gravel.", "Ladder is stable", REJECTED),
    ("The ladder is stable on gravel.", "Ladder not stable on gravel", REJECTED),
    ("No invoices were lost in the move.", "Invoices lost in the move", REJECTED),
    ("No invoices were lost in the move.", "Invoices not lost", SAME),
    ("None of the samples was contaminated.", "Samples contaminated", REJECTED),
    ("Nobody was hurt when the crane fell.", "Crane fell", SAME),
    ("Nobody was hurt when the crane fell.", "No crane fell", REJECTED),
    ("Never wash the filter. The filter is paper.", "Wash the filter", REJECTED),
    ("Never wash the filter. The filter is paper.", "Paper filter", SAME),
    ("The board denied that it plans layoffs.", "Board plans layoffs", REJECTED),
    ("The claim that the bridge is closed is false.", "Bridge is closed", REJECTED),
    ("The supplier refused to replace the pump.", "Supplier to replace the pump", REJECTED),
    ("The clinic no longer accepts cheques.", "Clinic accepts cheques", REJECTED),
    ("The parcel has yet to arrive at the depot.", "Parcel arrives at the depot", REJECTED),
    ("The scanner stopped working on Friday.", "Scanner working on Friday", REJECTED),
    ("The vendor is unlikely to renew the lease.", "Vendor to renew the lease", REJECTED),
    ("I cannot open the archive." + MORE, "Open the archive", REJECTED),
    ("I cannot open the archive." + MORE, "How to open the archive", SAME),
    ("I cannot open the archive." + MORE, "Unable to open the archive", SAME),
    ("I opened the archive." + MORE, "Cannot open the archive", REJECTED),
    ("I opened the archive. It gives an error." + MORE, "Cannot open the archive", SAME),
    ("We could drop the old button. Nobody clicks it.", "Can't drop the old button", REJECTED),
    ("When you log in to it you will get an error." + MORE, "Cannot log in", SAME),
    ("It would be nice if the export could keep its filters.", "Export should keep filters", SAME),
    ("I wonder whether users should restart the app.", "Should users restart the app?", SAME),
    ("Stir in 1 1/2 cups of milk.", "Stir in 1/2 cups of milk", "Stir in 1 1/2 cups of milk"),
    ("Clerks can void bills but guests cannot.", "Clerks can't void bills", REJECTED),
    ("If it fails, we will go to the old hall and pay will be late.", "Old hall late", REJECTED),
    ("If it rains, we should close the pool.", "We should close the pool", REJECTED),
    ("If it rains, we should close the pool.", "Pool to close should it rain", SAME),
    ("I don't know how to resize a partition.", "How to resize a partition", SAME),
    ("The pump is not only loud but slow.", "Pump is loud", SAME),
    ("If the vote fails, we will close the shop.", "We will close the shop", REJECTED),
    ("If the vote fails, we will close the shop.", "Vote fails", REJECTED),
    ("If the vote fails, we will close the shop.", "Shop will close if vote fails", SAME),
    ("Guests may park here if they have a pass.", "Guests may park here", REJECTED),
    ("I doubt whether the rent is going up.", "Why the rent is going up", REJECTED),
    ("We cannot prove that the fan started the fire.", "Fan started the fire", REJECTED),
    ("The report that the dam has burst is a hoax.", "Dam has burst", REJECTED),
    ("Do not, for any reason, open the valve.", "Open the valve", REJECTED),
    ("We saw no sign of rust, rot or mould in the hull.", "Mould in the hull", REJECTED),
    ("You mustnt open the valve.", "Open the valve", REJECTED),
    ("The fee is non-negotiable.", "Fee is negotiable", REJECTED),
    ("All gates except the north gate are open.", "North gate open", REJECTED),
    ("The ferry almost capsized.", "Ferry capsized", REJECTED),
    ("The club denied on Friday that it will fold.", "Club will fold", REJECTED),
    ("Some say the pool is closed. That is not true.", "Pool is closed", REJECTED),
    ("The app runs on Linux but does not run on Android.", "App does not run on Linux", REJECTED),
    ("The app runs on Linux but does not run on Android.", "App does not run on Android", SAME),
    ("The import ended with no errors." + MORE, "Import fails", REJECTED),
    ("Please switch off the oven.", "Switch on the oven", REJECTED),
    ("Should the vote fail, the shop will close.", "Shop to close", REJECTED),
    ("If it snows, the race is postponed.", "Race is postponed", REJECTED),
    ("The mill could close next year.", "Mill will close", REJECTED),
    (
        "It would be nice if the gate locked at dusk.",
        "Gate locks at dusk",
        "Request: Gate locks at dusk",
    ),
    ("It would be nice if the gate locked at dusk.", "Lock the gate at dusk", SAME),
    ("It would be nice if the gate locked at dusk.", "Gate locked at dusk?", SAME),
    ("I wish to announce that the gate locks at dusk.", "Gate locks at dusk", SAME),
    ("This update fixes the crash on startup.", "Crash on startup", REJECTED),
    ("This update fixes the crash on startup.", "Update fixes crash on startup", SAME),
    ("I don't want the app to erase my drafts." + MORE, "Cannot erase drafts", REJECTED),
    ("It is bad if the job erases drafts. It has no test.", "Cannot erase drafts", REJECTED),
    (
        "Can you confirm the patch closed the hole?",
        "Patch closed the hole",
        "Patch closed the hole?",
    ),
    (
        "The roof is not covered in moss. It leaked onto the stairs.",
        "Moss leaked onto the stairs",
        REJECTED,
    ),
    ("Can you confirm that the rent was paid?", "Rent was paid", "Rent was paid?"),
    ("I cannot open the parking app.", "Parking app opens", REJECTED),
    ("I cannot open the parking app.", "Opening the parking app", SAME),
    ("The gate stays shut unless the owner signs.", "Gate stays shut", REJECTED),
    ("The editor crashes if I paste a table.", "Editor crashes on paste", SAME),
    ("It would be nice if we could sort by size.", "Sort by size", SAME),
    ("The plant may close in June.", "Plant to close in June", REJECTED),
    ("The plant may close in June.", "Plant may close", SAME),
    ("Was the lease renewed in May?", "Lease renewed in May", "Lease renewed in May?"),
    ("Could you renew the lease?", "Renew the lease", SAME),
]
LITERALS = [
    ("The drift is -0.25 at noon.", "Drift is -0 .25", "Drift is -0.25"),
    ("The drift is -0.25 at noon.", "Drift is 0.25", "Drift is -0.25"),
    ("The drift is 0.25 at noon.", "Drift is -0.25", "Drift is 0.25"),
    ("Loss stays <2% all day.", "Loss stays 2%", "Loss stays <2%"),
    ("Loss stays under 2% all day.", "Loss stays 2%", "Loss stays under 2%"),
    ("We owe 2 300 000 crowns.", "We owe 300 000 crowns", "We owe 2 300 000 crowns"),
    ("Repairs take 3 - 6 weeks.", "Repairs take 6 weeks", "Repairs take 3 - 6 weeks"),
    ("Repairs take 3 to 6 weeks.", "Repairs take 6 weeks", "Repairs take 3 to 6 weeks"),
    ("The fee is $1,250.50 now.", "Fee is 1,250", "Fee is $1,250.50"),
    ("Give 2.5 ml at night.", "Give 2.5 mg at night", REJECTED),
    ("Give 2.5 ml at night.", "Give 25 ml at night", REJECTED),
    ("Give 2.5 ml at night.", "Give 5 ml at night", "Give 2.5 ml at night"),
    ("It hangs when n >= 8 here.", "Hangs when n = 8", "Hangs when n >= 8"),
    ("Version 3.12.4 hangs.", "Version 3.12 hangs", "Version 3.12.4 hangs"),
    ("From 3.1.0 to 3.2.0 it hangs.", "3.2.0 hangs", SAME),
    ("From 3.1.0 to 3.2.0 it hangs.", "3.2.1 hangs", REJECTED),
    ("Order AB-7731 is late.", "Order AB-7713 is late", REJECTED),
    ("Calling read_all() hangs.", "Read_all hangs", "read_all() hangs"),
    ("Calling read_all() hangs.", "all_read hangs", REJECTED),
    ("Editing src/ui/menu.py hangs.", "Editing menu.py hangs", SAME),
    ("Between 4 and 9 cows escaped.", "9 cows escaped", "Between 4 and 9 cows escaped"),
    ("Over 200 cows escaped.", "Under 200 cows escaped", REJECTED),
    ("We need more vans, and the bill is $3,200.", "We need 3 vans", REJECTED),
    ("Forty-two cows escaped.", "Two cows escaped", REJECTED),
    ("The flood injured 14 and killed 3.", "Flood killed 14", REJECTED),
    ("The test a && b hangs.", "Test a || b hangs", REJECTED),
    ('The 24" screen is dark.', '24" screen is dark', SAME),
    ("Two pumps leak." + MORE, "Three pumps leak", REJECTED),
]
NEW_WORDS = [
    ("A storm hit the harbour." + MORE, "Storm kills sailors in harbour", REJECTED),
    ("A storm hit the harbour." + MORE, "Storm hits Lisbon harbour", REJECTED),
    ("A storm hit the harbour." + MORE, "Report on the harbour storm", SAME),
    ("We installed the driver." + MORE, "Driver installation", SAME),
    ("We installed the driver." + MORE, "Driver installation error", REJECTED),
    ("The driver crashed." + MORE, "Driver error", SAME),
    ("The agency warned of a storm." + MORE, "WHO warned of a storm", REJECTED),
    ("The driver crashed." + MORE, "Driver crash fixed", REJECTED),
    ("The club acquired a field." + MORE, "Club buys a field", SAME),
    ("The club has not acquired a field. It has a field." + MORE, "Club buys a field", REJECTED),
    ("fine by me", "Fine report", REJECTED),
    ("The ReportView is blank." + MORE, "Blank view", SAME),
]
SHAPES = [
    ("The roof of the shed leaks.", "The roof of", "The roof"),
    ("The roof (of the shed) leaks.", "Roof (of the shed leaks.", "Roof of the shed leaks"),
    ("Is this block the same as that?", "Block: is this the same?", "Is this the same?"),
    ("In Blender the view is black.", "Blender: view is black", SAME),
    ("The roof leaks.", 'Title: "Roof leaks"', "Roof leaks"),
    ("The roof leaks.", "Roof roof leaks", REJECTED),
    ("Check the roof and that the gutter drains.", "How and that the gutter drains", REJECTED),
    (
        "Why does the old roof leak? It is new.",
        "Why does the old roof leak?. It",
        "Why does the old roof leak?",
    ),
    ("readConfig hangs at start.", "ReadConfig hangs", "readConfig hangs"),
    ("We can't log in today.", "Can't log in", SAME),
    ("The roof leaks " + "very " * 30 + "badly.", "Roof leaks " + "very " * 30 + "badly", REJECTED),
]
LANGUAGES = [
    ("Die Pumpe im Keller ist nicht dicht.", "Pumpe im Keller dicht", REJECTED),
    ("Die Pumpe im Keller ist nicht dicht.", "Pumpe ist nicht dicht", SAME),
    ("Die Pumpe im Keller ist nicht dicht.", "The pump is leaking", REJECTED),
    ("Wenn es regnet, wird das Fest verschoben.", "Das Fest verschoben", REJECTED),
    ("यह रास्ता सुरक्षित नहीं है।", "यह रास्ता सुरक्षित है", REJECTED),
    ("这扇门不能打开，请走后门。", "能打开，请走后门", REJECTED),
    ("La pompe de la cave est en panne ?", "Pompe en panne", "Pompe en panne?"),
    ("地下室的水泵不能启动，请派人检查。", "地下室的水泵不能启动", SAME),
    ("地下室的水泵不能启动，请派人检查。", "地下室的水泵 请派人检查", REJECTED),
]


@pytest.mark.parametrize(
    "document, candidate, expected", POLARITY + LITERALS + NEW_WORDS + SHAPES + LANGUAGES
)
def test_guards(document, candidate, expected):
    assert guarded(candidate, Document(document), 100) == (
        candidate if expected is SAME else expected
    )


@pytest.mark.parametrize(
    "forms",
    [
        "install installs installed installing installation",
        "retrieve retrieving retrieval",
        "allergy allergic allergies",
        "injure injured injury",
        "stop stopped stopping",
        "buy buys bought",
        "fail failed failure",
        "create created creation creating",
        "class classes",
        "use used usage",
    ],
)
def test_a_words_forms_share_a_root(forms):
    assert len(set(map(root, forms.split()))) == 1


@pytest.mark.parametrize("words", ["install instance", "safe unsafe", "austria australia"])
def test_other_words_do_not(words):
    assert len(set(map(root, words.split()))) == 2


@pytest.mark.parametrize(
    ("text", "title", "passes"),
    [
        ("The United Arab Emirates raised the toll.", "UAE raised the toll", True),
        ("The Bank of New York raised the fee.", "BNY raised the fee", True),
        ("On Sunday the app raised the fee.", "OS raised the fee", False),
        ("The bank sold all of its CDs today.", "Bank sold its CD", True),
        ("The bank withdrew its offer on Monday.", "Bank withdraws offer", True),
        ("The union and employers raised the toll.", "UAE raised the toll", False),
        ("The United Kingdom raised the toll.", "US raised the toll", False),
    ],
)
def test_a_title_may_shorten_a_name_or_change_a_words_form(text, title, passes):
    assert (guarded(title, Document(text + MORE), 100) == title) == passes


@pytest.mark.parametrize(
    "written",
    [
        "Cannot read property 'input' of the form",
        "Keys made from $p$ and $q$ are weak",
        "Check that mode != fast holds",
        "The owner's call to load(path) is slow",
    ],
)
def test_a_networks_tokens_are_spaced_as_the_document_has_them(written):
    joined = detokenize(tokenize(written, 99))
    assert guarded(joined, Document(f"{written}.{MORE}"), 100) == written


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "I cannot load the 'utils' module. It says 'failed to load'.",
            "Cannot load 'utils' module",
        ),
        ("It crashes on load with big files. I call load(path).", "Crash on load (big files)"),
    ],
)
def test_spaces_stay_where_the_document_has_the_symbol_among_other_words(text, title):
    assert guarded(title, Document(text), 100) == title
