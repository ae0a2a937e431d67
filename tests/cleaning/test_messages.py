import pytest

from fairseq_asada.cleaning import Cleaner, redacted

MATTER = "The badge reader at gate 2 is dead."
HEADERS = "From: Desk <desk@example.com>\nSent: Monday, 4 May 2026 09:00\nTo: Staff\n"
OLDER = "Let us look at the parking rules next."
MAIL = {
    "letter": (
        f"Dear Site Team,\n\nI hope this e-mail finds you well. {MATTER} Thanks in advance!\n\n"
        "Kind regards,\nFront Desk\nExample Ltd | Main Street 1\nTel. 555 0100",
        MATTER,
    ),
    "thanks first": (f"Many thanks for replying so soon.\n{MATTER}", MATTER),
    "a name in lower case": (f"hey sam\n{MATTER}", MATTER),
    "two addressees": (f"Geachte heer, mevrouw,\n\n{MATTER}", MATTER),
    "a wish in German": (f"Ich hoffe, du hattest gute Ferien.\n{MATTER}", MATTER),
    "one line": (f"Hi all, {MATTER} Let me know if you have any questions.", MATTER),
    "phone": (f"{MATTER}\n\nSent from my phone", MATTER),
    "dashes": (f"{MATTER}\n-- \nFront Desk\nWe open doors for you", MATTER),
    "postscript": (
        f"{MATTER}\nThanks,\nFront Desk\nPS: So is gate 3.",
        f"{MATTER}\nPS: So is gate 3.",
    ),
    "no farewell": (f"Desk,\n\n{MATTER}\n\nNight Shift\nExample Ltd\nwww.example.com", MATTER),
    "thanks midway": (f"{MATTER}\nThanks!\nNot urgent", f"{MATTER}\nNot urgent"),
    "banner": (
        "CAUTION: This email originated from outside of the organization. Do not click links or "
        f"open attachments unless you know the sender.\n\n{MATTER}",
        MATTER,
    ),
    "notice": (
        f"{MATTER}\n\nThe information contained in this e-mail is privileged. If you are not the\n"
        "intended recipient, any use of it is prohibited.",
        MATTER,
    ),
    "outlook": (f"{MATTER}\n\n________________\n{HEADERS}Subject: Parking\n\n{OLDER}", MATTER),
    "outlook html": (
        '<html xmlns:o="urn:office"><head><!--[if gte mso 9]><xml><o:Pixels>96</o:Pixels></xml>'
        f'<![endif]--></head><body><p class="MsoNormal">Hello,<o:p></o:p></p><p>{MATTER}<o:p>&nbsp;'
        f"</o:p></p><hr><div><b>From:</b> Desk<br><b>Sent:</b> Monday<br></div><p>{OLDER}</p>",
        MATTER,
    ),
    "gmail html": (
        f'<div dir="ltr">{MATTER}<div class="gmail_signature">Front Desk, happy to open doors</div>'
        '</div><div class="gmail_quote"><div>On Mon, May 4, 2026 at 9:00 AM Desk wrote:<br></div>'
        f"<blockquote>{OLDER}</blockquote></div>",
        MATTER,
    ),
    "wrapped attribution": (
        f"{MATTER}\n\nOn Mon, May 4, 2026 at 9:00 AM Desk <desk@example.com>\nwrote:\n\n> {OLDER}",
        MATTER,
    ),
    "reply below": (f"On 4/5/26, Desk wrote:\n> {OLDER}\n{MATTER}", MATTER),
    "help desk": (f"{MATTER}\n\n##- Please type your reply above this line -##\n{OLDER}", MATTER),
    "forwarded": (
        f"FYI, see below.\n\n---------- Forwarded message ---------\n{HEADERS}"
        f"Subject: Fwd: Gate 2\n\n{MATTER}\n\nRegards,\nFront Desk",
        f"Gate 2\n{MATTER}",
    ),
    "only a quotation": (f"+1\n\n> {MATTER}", MATTER),
    "french": (
        "Bonjour Madame,\n\nLe badge ne marche plus.\n\nCordialement,\nAccueil\n\n"
        "Le 4 mai 2026 à 09:00, Accueil a écrit :\n> Tout va bien ici.",
        "Le badge ne marche plus.",
    ),
    "spanish": (
        "Hola,\nEspero que estés bien.\nLa puerta no abre desde ayer.\nUn saludo,\nRecepción",
        "La puerta no abre desde ayer.",
    ),
    "russian": (
        "Добрый день!\nПропуск не работает с утра.\nС уважением,\nОхрана",
        "Пропуск не работает с утра.",
    ),
    "japanese": (
        "お世話になっております。\n入口の扉が開きません。\nよろしくお願いします。",
        "入口の扉が開きません。",
    ),
    "only a courtesy": ("Thanks a lot!", "Thanks a lot!"),
}
CHAT = {
    "roles": f"Bot: Welcome to Care!\nVisitor: hi\nVisitor: {MATTER}\nBot: Noted.",
    "named agent": f"(10:01:02) Desk (Support): Which site is it?\n(10:01:30) Guest 12: {MATTER}",
    "slack": f"ops.day  9:14 AM\nmorning team :wave:\nops.night  9:15 AM\n{MATTER}\n2 replies",
    "teams": f"[9:14 AM] Day Shift\nHi, are you around?\n[9:15 AM] Night Shift\n{MATTER}",
    "discord": f"dayshift — Today at 9:14 AM\nhey all\nnightshift — 04/05/2026 09:15\n{MATTER}",
    "whatsapp": (
        "04/05/2026, 09:13 - Messages and calls are end-to-end encrypted.\n"
        f"04/05/2026, 09:14 - +1 555 0100: <Media omitted>\n04/05/2026, 09:15 - Desk: {MATTER}"
    ),
    "whatsapp 2": f"[4/5/26, 9:14:02 AM] Day: Hi\n[4/5/26, 9:15:40\u202fAM] Night: {MATTER}",
    "irc": f"09:13 -!- day [~d@host] has joined #ops\n09:14 <day> hi\n09:15 <@night> {MATTER}",
    "names": f"Day: good morning, how are you?\nNight: {MATTER}",
}


@pytest.mark.parametrize(("text", "expected"), MAIL.values(), ids=MAIL)
def test_mail(text, expected):
    assert Cleaner().clean(text) == expected


@pytest.mark.parametrize("text", CHAT.values(), ids=CHAT)
def test_chat(text):
    assert Cleaner().clean(text) == MATTER


@pytest.mark.parametrize(
    "text",
    [
        f"Bot: Pick a topic.\nMe: agent please\nDesk: I can look into it.\nMe: {MATTER}",
        f"## Summary\n\n(Say briefly what is wrong)\n\n{MATTER}\n\n## Logs\n\n(Paste any here)",
        f"Thank you for holding, my name is Sam.\nI trust this finds you well.\n{MATTER}",
        f"REPAIR REQUEST FORM\nPlease complete all fields.\nFloor: 2\nFault details:\n{MATTER}",
        f"Part A: About you\nRole: Porter\nPart B: Tell us what happened\n{MATTER}",
        f"Happy new year to you all! Thanks Sam. {MATTER}",
        f"<script>var n=1;</script><section>{MATTER}</section>",
        f"Q1. Which site did you visit?\nNorth\nQ2. What went wrong?\n{MATTER}",
        MATTER.replace("badge", "__badge__"),
        f't=1 level=info msg="up" n=1\nt=2 level=fatal msg="{MATTER}" n=2\nt=3 level=info n=3',
    ],
)
def test_only_the_matter_is_left(text):
    assert Cleaner().clean(text) == MATTER


def test_a_password_without_a_sign_goes_when_it_is_called_a_login():
    assert "Otter" not in Cleaner().clean("I set my login to Otter" + "5521q and it fails.")


def test_an_answer_in_bold_is_not_a_heading():
    answer = "The till freezes if you scan twice."
    assert Cleaner().clean(f"### Problem\n**{answer}**\n### Version\n3") == answer


def test_redaction_sees_through_markup_and_leaves_it():
    page = "<p><b>Password</b>: <span>{}</span></p>"
    assert redacted(page.format("Otter" + "5521q")) == page.format("")
