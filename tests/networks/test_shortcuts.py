"""Each fast path against the formula that it stands for."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from fairseq_asada.data.lexicon import PAD
from fairseq_asada.modules.additive_attention import AdditiveAttention
from fairseq_asada.modules.bilstm import BiLSTM
from fairseq_asada.modules.likelihood import gold_log_softmax
from fairseq_asada.modules.packing import Packing
from fairseq_asada.modules.recurrence import FirstRows, RepeatedProduct
from fairseq_asada.modules.word_softmax import WordSoftmax


@pytest.mark.parametrize(("words", "width"), [(50, 6), (16_128, 255), (20_001, 256)])
@pytest.mark.parametrize(("rows", "slots"), [(1, 3), (19, 900)])
@pytest.mark.parametrize("offset", [0, -120, 120])  # beyond what exp can hold unshifted
def test_word_softmax_equals_the_plain_one(words, width, rows, slots, offset):
    torch.manual_seed(0)
    weight, bias = torch.randn(words, width) / 8, torch.randn(words) + offset
    features, mass = torch.randn(rows, width), torch.rand(rows, 1)
    expected = (features.double() @ weight.double().T + bias).softmax(1) * mass
    found = WordSoftmax(weight, bias)(features, mass, torch.zeros(1, slots))
    torch.testing.assert_close(found[:, :words].double(), expected, rtol=3e-4, atol=0)
    assert found[:, words:].equal(torch.zeros(rows, slots))


def test_word_softmax_ignores_autocast_and_the_onednn_switch():
    torch.manual_seed(0)
    weight, bias, features = torch.randn(20_000, 256) / 8, torch.randn(20_000), torch.randn(2, 256)
    expected = WordSoftmax(weight, bias)(features, 1.0, torch.zeros(2, 0))
    with torch.autocast("cpu"), torch.backends.mkldnn.flags(enabled=False):
        found = WordSoftmax(weight, bias)(features, 1.0, torch.zeros(2, 0))
    assert (found - expected).abs().sum() < 0.1


@pytest.mark.parametrize("spread", [1, 10])
def test_attention_scores_equal_tanh_even_when_it_saturates(spread):
    torch.manual_seed(0)
    attention = AdditiveAttention(16, coverage=False)
    states, queries = torch.randn(2, 5, 16) * spread, torch.randn(2, 16) * spread
    plain = attention.energy((attention.key(states) + attention.query(queries)[:, None]).tanh())
    attend = attention.over({"states": states, "padding": torch.zeros(2, 5, dtype=torch.bool)})
    log_attention, context = attend(queries, torch.zeros(2, 5))
    torch.testing.assert_close(log_attention.exp(), plain[..., 0].softmax(1))
    torch.testing.assert_close(context, (plain.softmax(1) * states).sum(1), atol=1e-4, rtol=1e-4)


def test_huge_keys_and_queries_give_no_nan():
    torch.manual_seed(0)
    attention = AdditiveAttention(16, coverage=False)
    encoded = {"states": torch.randn(2, 5, 16) * 1e4, "padding": torch.zeros(2, 5).bool()}
    log_attention, _ = attention.over(encoded)(torch.randn(2, 16) * 1e4, torch.zeros(2, 5))
    assert log_attention.isfinite().all()


def test_a_repeated_product_has_the_gradients_of_its_recurrence():
    def recurrence(left, right):
        times = RepeatedProduct(right)
        return times(times(times(left).tanh()).tanh())

    torch.manual_seed(0)
    inputs = [torch.randn(2, rows, 3, dtype=torch.double, requires_grad=True) for rows in (1, 3)]
    assert torch.autograd.gradcheck(recurrence, inputs)


def test_steps_over_ever_fewer_rows_have_the_gradients_of_their_recurrence():
    def recurrence(left, right, added):
        times, first = RepeatedProduct(right), FirstRows(added)
        total = 0
        for count in (3, 2, 2, 1):
            left = (times(left[:count]) + first(count)).tanh()
            total = total + left.sum()
        return total

    torch.manual_seed(0)
    inputs = [torch.randn(3, n, 4, dtype=torch.double, requires_grad=True) for n in (1, 4, 1)]
    assert torch.autograd.gradcheck(recurrence, inputs)


@pytest.mark.parametrize(
    ("lengths", "counts"), [((3, 2, 1), [3, 2, 1]), ((1, 3, 2), [3, 3, 2]), ((3, 1, 1), [3, 1, 1])]
)
def test_packing_keeps_every_word_in_any_order_of_titles(lengths, counts):
    real = torch.arange(3) < torch.tensor(lengths)[:, None]
    words = torch.arange(10, 19).view(3, 3).masked_fill(~real, PAD)
    packing = Packing(words)
    assert packing.counts == counts
    assert packing.padded(torch.cat(packing.split(words)))[real].equal(words[real])


@pytest.mark.parametrize(("words", "width"), [(2500, 4), (16_001, 256)])
@pytest.mark.parametrize("offset", [0, -120, 120])
def test_gold_log_softmax_has_the_plain_value_and_gradients(words, width, offset, monkeypatch):
    monkeypatch.setattr("fairseq_asada.modules.bf16.cpu_has_bf16", lambda: False)
    torch.manual_seed(0)
    inputs = torch.randn(21, width), torch.randn(words, width) / 8, torch.randn(words) + offset
    inputs = [tensor.requires_grad_() for tensor in inputs]
    gold = torch.randint(words, (21,))
    logits = torch.nn.functional.linear(*(tensor.double() for tensor in inputs))
    plain, fast = logits.log_softmax(1)[range(21), gold].float(), gold_log_softmax(*inputs, gold)
    torch.testing.assert_close(fast, plain, atol=1e-4, rtol=0)
    gradients = [torch.autograd.grad(scores, inputs, plain.detach()) for scores in (fast, plain)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_an_lstms_directions_give_the_same_side_by_side_as_in_turn():
    torch.manual_seed(0)
    lstm, inputs = BiLSTM(5, 6), torch.randn(3, 7, 5, requires_grad=True)

    def on(threads):
        torch.set_num_threads(threads)
        outputs = lstm(inputs, torch.tensor([7, 2, 4]))
        loss = sum(output.square().sum() for output in outputs)
        return outputs, torch.autograd.grad(loss, [inputs, *lstm.parameters()])

    before = torch.get_num_threads()
    try:
        torch.testing.assert_close(on(1), on(2))
        with ThreadPoolExecutor(1) as later:
            assert torch.get_num_threads() == later.submit(torch.get_num_threads).result() == 2
    finally:
        torch.set_num_threads(before)
