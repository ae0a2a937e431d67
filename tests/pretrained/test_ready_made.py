"""The real route, with google/flan-t5-small. These download it."""

import json
import pickle
import socket
import subprocess

import pytest
import tokenizers
import transformers

import fairseq_asada
from fairseq_asada.errors import UserError
from fairseq_asada.pretrained.conversion import converted
from fairseq_asada.pretrained.engines import Engine, first_answer
from tests.helpers import ASADA, FORMAT_1, command, environment

SMALL = "google/flan-t5-small"
TITLE = [*ASADA, "title", "--pretrained", SMALL]
TEXTS = [
    "Hi all,\n\nThe dishwasher in the staff kitchen leaks whenever it drains. Water reaches the "
    "corridor, and the floor is slippery.\n\nKind regards",
    "### Describe the bug\n\nExporting a calendar with recurring events drops the time zone, so "
    "that meetings move by an hour.\n\n### Version\n\n7.2",
    "The lift is not safe to use until the cable has been replaced.",
    "",
]


@pytest.fixture(scope="module")
def titler():
    return fairseq_asada.load(pretrained=SMALL)


@pytest.fixture
def no_network():
    """Variables that point the hub's client at a port of ours on which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "NO_PROXY": "127.0.0.1",
        }


def test_titles_are_about_their_documents(titler):
    leak, export, lift, empty = (title.lower() for title in titler.titles(TEXTS))
    assert "dishwasher" in leak and "calendar" in export and empty == ""
    assert "lift" in lift and ("safe" not in lift or "not safe" in lift)


def test_the_command_gives_the_same_details_with_no_network(titler, tmp_path, no_network):
    path = tmp_path / "tickets.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))
    printed = command(*TITLE, path, "--details", HF_HOME=str(tmp_path / "hub"), **no_network).stdout
    details = [json.loads(line) for line in printed.splitlines()]
    assert [each["title"] for each in details] == titler.titles(TEXTS)
    assert 0 < details[0]["confidence"] < 1 and details[0]["alternatives"]
    assert details[0]["title"] not in details[0]["alternatives"]


def test_a_title_does_not_depend_on_its_neighbours_or_on_pickling(titler):
    copy = pickle.loads(pickle.dumps(titler))
    assert [copy.titles([text])[0] for text in TEXTS] == titler.titles(TEXTS)


def test_a_conversation_is_asked_for_its_topic(titler, monkeypatch):
    asked = {}

    def candidates(self, prompt, texts, beam):
        asked.update(dict.fromkeys(texts, prompt))
        return [[] for _ in texts]

    monkeypatch.setattr(Engine, "candidates", candidates)
    turns = "Did you book the van?\nIt was taken.\nCan you try another firm?\nI will ring two."
    titler.titles([turns, TEXTS[2]])
    assert ["conversation" in prompt for prompt in asked.values()] == [True, False]


@pytest.mark.parametrize("aim", [3, 10])
def test_a_length_in_words_is_aimed_at(aim):
    titles = fairseq_asada.load(pretrained=SMALL, title_length=aim).titles(TEXTS[:2])
    assert [len(title.split()) for title in titles] == pytest.approx([aim, aim], abs=2)


def test_a_length_in_characters_is_a_limit():
    narrow = fairseq_asada.load(pretrained=SMALL, max_chars=20).titles(TEXTS[:2])
    assert all(0 < len(title) <= 20 for title in narrow)


def test_without_a_network_the_first_use_says_what_to_do(tmp_path, no_network):
    empty = {"XDG_CACHE_HOME": str(tmp_path), "HF_HOME": str(tmp_path), "HOME": str(tmp_path)}
    done = command(*TITLE, stdin="The pump leaks.\n", ok=False, **empty, **no_network)
    assert "--teacher none" in done.stderr and not done.stdout


def test_neither_a_missing_path_nor_a_damaged_model_falls_back(tmp_path):
    assert "no-such" in command(*ASADA, "title", tmp_path / "no-such", ok=False).stderr
    (tmp_path / "model.pt").write_text("cut off")
    done = command(*ASADA, "title", tmp_path, FORMAT_1 / "corpus/teacher.jsonl", ok=False)
    assert "model.json" in done.stderr
    with pytest.raises(UserError, match="neither a folder nor a model"):
        fairseq_asada.load(pretrained=tmp_path / "no-such")


@pytest.fixture
def tiny_chat_model(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    words = "<unk> <s> </s> user assistant Title: the pump leaks".split()
    plain = tokenizers.Tokenizer(
        tokenizers.models.WordLevel({word: n for n, word in enumerate(words)}, "<unk>")
    )
    plain.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    plain.post_processor = tokenizers.processors.TemplateProcessing("<s> $A", None, [("<s>", 1)])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=plain, unk_token="<unk>", bos_token="<s>", eos_token="</s>"
    )
    tokenizer.chat_template = "{{ bos_token }} user {{ messages[0].content }} assistant "
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = transformers.LlamaConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    for part in (transformers.LlamaForCausalLM(config), tokenizer):
        part.save_pretrained(tmp_path / "chat")
    return tmp_path / "chat"


def test_a_decoder_gets_its_first_token_once_and_a_cue(tiny_chat_model):
    def tokens():
        return " ".join(Engine(converted(str(tiny_chat_model)), "cpu", 1)._tokens("the", "pump"))

    assert tokens() == "<s> user the pump assistant Title:"
    assert fairseq_asada.load(pretrained=tiny_chat_model).titles(["the pump leaks"])[0]
    (tiny_chat_model / "chat_template.jinja").unlink()
    assert tokens() == "<s> the pump Title:"


def test_two_first_uses_at_once_leave_one_whole_folder(tiny_chat_model, tmp_path):
    cache = tmp_path / "cache/fairseq-asada"
    (cache / ".partial-of-a-killed-run").mkdir(parents=True)
    words = [*ASADA, "title", "--pretrained", tiny_chat_model, FORMAT_1 / "corpus/teacher.jsonl"]
    both = [subprocess.Popen(words, stdout=subprocess.PIPE, env=environment()) for _ in range(2)]
    first, second = (process.communicate(timeout=300)[0] for process in both)
    assert first == second != b""
    assert [path.name[:5] for path in cache.iterdir() if path.is_dir()] == ["chat-"]


@pytest.mark.parametrize(
    "output",
    [
        ' "Pump leaks"\n\nThis title says what is wrong.',
        "<think>\nA pump.\n</think>\n\n**Pump leaks**",
        "Sure! Here is a title:\nPump leaks",
    ],
)
def test_chatter_is_not_a_title(output):
    assert first_answer(output) == "Pump leaks"
