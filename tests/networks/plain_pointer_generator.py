"""See et al.'s equations, one document at a time, with nothing done for speed."""

import torch

from fairseq_asada.data.lexicon import EOS, UNK


def plain_loss(network, vocabulary, document, title):
    """The title's summed negative log-likelihood, plus its coverage loss."""
    ids = torch.tensor([vocabulary.ids.get(word, UNK) for word in document])
    embedded = network.embedding(ids)
    ahead, (ahead_h, ahead_c) = network.encoder.forwards(embedded)
    back, (back_h, back_c) = network.encoder.backwards(embedded.flip(0))
    states = torch.cat([ahead, back.flip(0)], 1)
    h = network.reduce_hidden(torch.cat([ahead_h[0], back_h[0]])).relu()
    c = network.reduce_cell(torch.cat([ahead_c[0], back_c[0]])).relu()
    context, covered = torch.zeros(states.size(1)), torch.zeros(len(document))
    attend, previous, loss = network.attention, EOS, 0
    for word in [*title, vocabulary.folded[EOS]]:
        x = network.decoder_input(torch.cat([network.embedding.weight[previous], context]))
        h, c = network.decoder(x, (h, c))
        features = attend.key(states) + attend.query(torch.cat([c, h]))
        if attend.coverage is not None:
            features = features + covered[:, None] * attend.coverage
        attention = attend.energy(features.tanh())[:, 0].softmax(0)
        context = attention @ states
        generating = network.gate(torch.cat([context, c, h, x]))[0].sigmoid()
        in_vocabulary = network.output(network.pre_output(torch.cat([h, context]))).softmax(0)
        previous = vocabulary.ids.get(word, UNK)
        probability = (1 - generating) * sum(
            a for a, w in zip(attention, document, strict=True) if w == word
        )
        if word in vocabulary.ids or word not in document:
            probability = probability + generating * in_vocabulary[previous]
        loss = loss - probability.log()
        if attend.coverage is not None:
            loss = loss + torch.minimum(attention, covered).sum()
        covered = covered + attention
    return loss
