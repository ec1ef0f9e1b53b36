"""Every answer of every topic, worked out again with plain loops and no library code.

Each function returns the answers in the sheet's order, and asserts that they make the point.
"""

import math
from itertools import pairwise, product


def argmax(scores):
    ranked = sorted(scores, key=scores.get, reverse=True)
    assert len(ranked) == 1 or scores[ranked[1]] <= 0.971 * scores[ranked[0]], "nearly a tie"
    return ranked[0]


def paths(data, length):
    """The probability of each tagging of the first words, by enumeration."""
    tables, words = data["tables"], data["words"][:length]
    possible = [
        [tag for tag in tables["transitions"] if w in tables["emissions"][tag]] for w in words
    ]
    found = {}
    for tags in product(*possible):
        p, row = 1.0, tables["start"]
        for word, tag in zip(words, tags, strict=True):
            p *= row.get(tag, 0) * tables["emissions"][tag][word]
            row = tables["transitions"][tag]
        if p:
            found[tags] = p
    return found


def trellis(data, combine):
    cells = []
    for length in range(1, len(data["words"]) + 1):
        found = paths(data, length)
        for tag in data["tables"]["transitions"]:
            if ending := [p for tags, p in found.items() if tags[-1] == tag]:
                cells.append(combine(ending))
    stop = data["tables"]["stop"]
    return cells, {tags: p * (stop.get(tags[-1], 0) if stop else 1) for tags, p in found.items()}


def viterbi(data):
    cells, readings = trellis(data, max)
    tables, best, greedy = data["tables"], argmax(readings), []
    for t, word in enumerate(data["words"], 1):
        row = tables["transitions"][greedy[-1]] if greedy else tables["start"]
        scores = {tag: row.get(tag, 0) * b.get(word, 0) for tag, b in tables["emissions"].items()}
        if t == len(data["words"]):
            scores = {tag: p * tables["stop"].get(tag, 0) for tag, p in scores.items()}
        greedy.append(argmax(scores))
    assert tuple(greedy) != best
    return [*cells, " ".join(best), readings[best], " ".join(greedy)]


def forward(data):
    cells, readings = trellis(data, sum)
    whole, best = sum(readings.values()), readings[argmax(readings)]
    assert best < 0.8 * whole
    return [*cells, whole, best, best / whole]


def ibm1(data):
    t, word, shares = data["table"], data["word"], []
    counts = dict.fromkeys(t[word], 0)
    for french, english in data["pairs"]:
        for f, e in product(french, english):
            shares.append(t[e][f] / sum(t[other][f] for other in english))
            if e == word:
                counts[f] += shares[-1]
    new = {f: c / sum(counts.values()) for f, c in counts.items()}
    winner = argmax(new)
    assert new[winner] > t[word][winner]
    assert sum(winner in f and word in e for f, e in data["pairs"]) == 2
    return [*shares, *counts.values(), *new.values(), winner]


def noisy_channel(data):
    channel, language, joint, answers = {}, {}, {}, []
    for name, e in zip("ABC", data["candidates"], strict=True):
        channel[name] = language[name] = 1.0
        for f in data["f"]:
            channel[name] *= sum(data["t"][word].get(f, 0) for word in e) / len(e)
        for history, word in pairwise(["<s>", *e, "</s>"]):
            language[name] *= data["bigrams"][history][word]
        joint[name] = channel[name] * language[name]
        answers += [channel[name], language[name], joint[name]]
    choices = [argmax(channel), argmax(language), argmax(joint)]
    assert len(set(choices)) == 3
    return answers + choices


def ngram(data):
    seen = [pair for sentence in data["corpus"] for pair in pairwise(["<s>", *sentence, "</s>"])]
    V, raw, smooth = len({word for _, word in seen}), [], []
    for pair in pairwise(["<s>", *data["words"], "</s>"]):
        history = sum(h == pair[0] for h, _ in seen)
        raw.append(seen.count(pair) / history)
        smooth.append((seen.count(pair) + 1) / (history + V))
    assert raw.count(0) == 1
    perplexity = 2 ** (-sum(map(math.log2, smooth)) / len(smooth))
    return [*raw, 0, V, *smooth, math.prod(smooth), perplexity]


def tfidf(data):
    rows, terms = list(data["counts"].values()), data["terms"]
    idf = [math.log(len(rows) / sum(row[j] > 0 for row in rows)) for j in range(len(terms))]
    pair = [data["counts"][name] for name in data["pair"]]
    a, b = ([tf * x for tf, x in zip(row, idf, strict=True)] for row in pair)
    asked = [tf * x for row in pair for tf, x in zip(row, idf, strict=True) if tf]
    keyword = argmax(dict(zip(terms, a, strict=True)))
    assert pair[0][terms.index(keyword)] < max(pair[0])
    dot, lengths = sum(x * y for x, y in zip(a, b, strict=True)), [math.hypot(*a), math.hypot(*b)]
    return [*idf, *asked, keyword, dot, *lengths, dot / math.prod(lengths)]


def rocchio(data):
    counts, good, bad = data["counts"], data["relevant"], data["nonrelevant"]

    def ranked(query):
        rest = [name for name in counts if name not in good + bad]
        scores = {d: sum(x * y for x, y in zip(query, counts[d], strict=True)) for d in rest}
        return [*scores.values(), argmax(scores)]

    middle = []
    for j, weight in enumerate(data["query"]):
        R, NR = (sum(counts[d][j] for d in names) / len(names) for names in (good, bad))
        middle += [R, max(0, weight + 0.75 * R - 0.25 * NR)]
    before, after = ranked(data["query"]), ranked(middle[1::2])
    assert before[-1] != after[-1]
    return before + middle + after


def ranking(data):
    whole, detail, averages = [], [], {}
    for name, pattern in data["lists"].items():
        whole += [pattern.count("R") / len(pattern), pattern.count("R") / data["relevant"]]
        at = [pattern[:k].count("R") / k for k, x in enumerate(pattern, 1) if x == "R"]
        averages[name] = sum(at) / data["relevant"]
        detail += [*at, averages[name]]
    assert whole[:2] == whole[2:]
    return [*whole, *detail, argmax(averages)]


def knn(data):
    first, second, outcome = [], [], {}
    for case, q in zip(data["cases"], data["new"], strict=True):
        near = sorted((math.dist(q, point), i) for i, point in enumerate(data["points"]))
        assert min(near[1][0] - near[0][0], near[3][0] - near[2][0]) >= 0.2, "a ruler cannot tell"
        votes = [data["labels"][i] for _, i in near[:3]]
        outcome[case] = votes[0], max(votes, key=votes.count)
        first += [str(near[0][1] + 1), near[0][0], votes[0]]
        second += [" ".join(str(i + 1) for i in sorted(i for _, i in near[:3])), outcome[case][1]]
        assert (near[0][0] >= 3) == (case == "grandfather")
    split = {"club": ("normal", "spam")} if "club" in outcome else {"cousin": ("spam", "normal")}
    assert outcome == split | {
        "friend": ("normal", "normal"),
        "advert": ("spam", "spam"),
        "grandfather": ("spam", "spam"),
    }
    assert len({tuple(point) for point in data["points"] + data["new"]}) == 22
    truth = {case: "spam" if case == "advert" else "normal" for case in outcome}
    return first + second + [sum(outcome[c][k] != truth[c] for c in outcome) for k in (0, 1)]


def naive_bayes(data):
    classes, examples = (
        sorted(set(data["labels"])),
        list(zip(data["texts"], data["labels"], strict=True)),
    )
    bags = {c: [word for text, label in examples if label == c for word in text] for c in classes}
    V = len({word for text in data["texts"] for word in text})
    priors = {c: data["labels"].count(c) / len(examples) for c in classes}
    p = {
        (w, c): (bags[c].count(w) + 1) / (len(bags[c]) + V) for w in data["words"] for c in classes
    }
    joint = {c: priors[c] * math.prod(p[w, c] for w in data["words"]) for c in classes}
    winner = argmax(joint)
    assert any(word not in bags[winner] for word in data["words"])
    counts = [*priors.values(), *map(len, bags.values()), V]
    return [*counts, *p.values(), *joint.values(), winner, joint[winner] / sum(joint.values())]
