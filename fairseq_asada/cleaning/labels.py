"""The words of forms: what makes a label or an instruction, and which part a label opens."""

import re
from enum import IntEnum
from functools import lru_cache

from fairseq_asada.cleaning.words import denies
from fairseq_asada.text.english import FUNCTION_WORDS


class Part(IntEnum):
    MATTER = 0
    UNLABELLED = 1
    EXPECTED = 2
    DETAIL = 3
    SETTING = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The first set that a label has a word of decides its part.
_PART_WORDS = [
    (
        Part.SETTING,
        _words(
            "checklist checks prerequisites preflight existing searched duplicates conduct terms "
            "agreement acknowledgements willing contact type priority severity urgency"
        ),
    ),
    (Part.MATTER, _words("actual actually current observed instead tatsächliches actuel 实际结果")),
    (
        Part.EXPECTED,
        _words(
            "expected expect expectation expecting should acceptance desired erwartetes attendu "
            "esperado ожидаемый ожидаемое 预期结果 期望结果 预期行为 期望行为 期待する動作"
        ),
    ),
    (
        Part.DETAIL,
        _words(
            "steps reproduce reproduction repro reproducer reproducible replicate additional "
            "alternatives workaround logs log output screenshots screenshot attachments notes else "
            "example traceback trace stack tested testing references schritte étapes pasos passos "
            "шаги 复现步骤 重现步骤 再現手順 日志"
        ),
    ),
    (
        Part.MATTER,
        _words(
            "description describe summary problem issue bug happened happens happening wrong "
            "question request feature proposal suggestion overview tl dr message solution idea "
            "enhancement story subject title inquiry enquiry complaint symptom symptoms "
            "beschreibung fehlerbeschreibung zusammenfassung anliegen nachricht problème résumé "
            "descripción descrição descrizione problema resumen mensaje описание проблема "
            "问题描述 描述 问题 概要 内容"
        ),
    ),
    (
        Part.SETTING,
        _words(
            "version versions environment env system os platform browser browsers device hardware "
            "configuration config setup installation component components operating url website "
            "name email phone category subcategory product affected labels assignee reporter agent "
            "caller requester assigned assignment department location reproducibility "
            "tel fax mobile "
            "umgebung environnement entorno versión versão версия окружение 环境 环境信息 版本 環境"
        ),
    ),
]
_FORM_WORDS = frozenset().union(*(words for _, words in _PART_WORDS)) | _words(
    "behavior behaviour result results outcome details detail detailed information info context "
    "background motivation impact relevant related please provide like you'd you've see added "
    "considered other anything minimal code error errors report possible proposed suggested fix "
    "use case cases step changes change new brief short user further more comments happen "
    "facing experiencing trying try tried get got want need know pull readiness submission links "
    "link extra reason list optional required applicable status resolution goal scope explain "
    "criteria number group help verhalten ergebnis zur zum reproduktion reproduzieren comportement "
    "résultat pour reproduire du de del do para reproducir reproduzir comportamiento comportamento "
    "resultado результат поведение воспроизведения проблемы"
)
_WORD = re.compile(r"[^\W\d_][\w']*")
_ASIDE = re.compile(r"\([^()]*\)")
_CLOSED_QUESTION = re.compile(r"(?:is|are|do|does|did|have|has|how often|which)\b.*\?", re.I)
_INSTRUCTION = re.compile(
    r"""(?:(?:if|for|before|when|note:)\ [^,]{0,80},\ )?
      (?:(?:(?:please|kindly)\ (?:make\ sure|read|search|fill|follow|answer|paste|describe|explain)
          |(?:briefly\ )?(?:describe|paste|explain|tell\ us)\ (?:the|an?|any|your|what|how|about)\b
          |(?:be|make)\ sure|thanks?\ (?:you\ )?for\ (?:taking|filing|reporting|contributing))
        .{0,160}\b(?:issues?|bugs?|problem|feature\ request|template|reproduce|pull\ request|here
          |behaviou?r|guidelines|form|expected)\b
      # A request for a feature starts with these verbs too.
      |(?:please\ )?(?:provide|include|attach|add|enter|list)\ .{0,120}
        \b(?:reproduce|(?:your|about\ the)\ (?:issues?|problem|bug|feature)|description\ here)\b
      |please\ (?:go\ to|use|ask|do\ not|don't)\ .{0,120}\b(?:questions|help|tracker|template)\b)
    | (?:please\ )?(?:complete|fill\ (?:in|out))\ (?:all|every|each|this|the)\ (?:\w+\ )?
      (?:fields?|sections?|form)\b
    | a\ (?:clear|brief|short)\ (?:and\ )?(?:concise\ )?(?:description|summary)\ of
    | before\ (?:you\ )?(?:submit|open|fil|creat|report|post)\w*\ (?:an?|this|your)
      \ (?:new\ )?(?:issue|bug|ticket|report|pull|request)""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def is_label(text: str, share: float = 1.0) -> bool:
    """Whether this share of its words, leaving out those of grammar, are words of forms."""
    words = [w for w in _WORD.findall(_ASIDE.sub("", text.lower())) if w not in FUNCTION_WORDS]
    has_share = bool(words) and sum(word in _FORM_WORDS for word in words) >= share * len(words)
    return has_share and not denies(text)


@lru_cache(maxsize=4096)
def part_opened_by(label: str) -> Part:
    words = set(_WORD.findall(label.lower()))
    if _CLOSED_QUESTION.match(label) and "describe" not in words:
        return Part.SETTING
    return next((part for part, signs in _PART_WORDS if words & signs), Part.UNLABELLED)


def is_instruction(text: str) -> bool:
    return bool(_INSTRUCTION.match(text[:300].lower()))
