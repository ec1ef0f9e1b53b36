"""Every answer of every topic, worked out again with plain loops and no library code.

Each function returns the answers in the sheet's order, and asserts that they make the point.
"""

import math
from itertools import pairwise, product

MARKS = ("<s>", "</s>")


def argmax(scores):
    ranked = sorted(scores, key=scores.get, reverse=True)
    assert len(ranked) == 1 or scores[ranked[1]] <= 0.971 * scores[ranked[0]], "nearly a tie"
    return ranked[0]


def cky(data):
    rules, words = data["rules"], data["words"]

    def trees(symbol, i, j):
        """(probability, split) of every tree."""
        found = [(p, j) for A, rhs, p in rules if (A, rhs, j) == (symbol, [f'"{words[i]}"'], i + 1)]
        for A, rhs, p in rules:
            for k in range(i + 1, j) if symbol == A and len(rhs) == 2 else ():
                pairs = product(trees(rhs[0], i, k), trees(rhs[1], k, j))
                found += [(p * left * right, k) for (left, _), (right, _) in pairs]
        return found

    n, symbols = len(words), sorted({A for A, _, _ in rules})
    spans = [(i, i + width) for width in range(2, n + 1) for i in range(n - width + 1)]
    cells = [found for i, j in spans for A in symbols if (found := trees(A, i, j))]
    deltas = [max(p for p, _ in found) for found in cells]
    betas = [sum(p for p, _ in found) for found in cells if len(found) > 1]
    rivals = [
        sorted(found, key=lambda t: t[1]) for found in cells if len({k for _, k in found}) > 1
    ]
    letters = [argmax({"a": first, "b": second}) for (first, _), (second, _) in rivals]
    assert deltas[-1] < 0.8 * betas[-1]
    return [*deltas, *letters, *betas, deltas[-1] / betas[-1]]


def edit_distance(data):
    a, b, (insertion, deletion, substitution) = data["source"], data["target"], data["costs"]
    row, cells = [j * insertion for j in range(len(b) + 1)], []
    for x in a:
        above, row = row, [row[0] + deletion]
        for j, y in enumerate(b):
            diagonal = above[j] + (substitution if x != y else 0)
            row.append(min(diagonal, above[j + 1] + deletion, row[j] + insertion))
        cells += row[1:]
    return cells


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


def arrows(data):
    """For each word with a choice, the last tag but one of the best path into each cell."""
    for length in range(2, len(data["words"]) + 1):
        found, row = paths(data, length), []
        for tag in data["tables"]["transitions"]:
            ending = {tags: p for tags, p in found.items() if tags[-1] == tag}
            if len({tags[-2] for tags in ending}) > 1:
                row.append(max(ending, key=ending.get)[-2])
        if row:
            yield " ".join(row)


def viterbi(data):
    cells, readings = trellis(data, max)
    tables, best, greedy = data["tables"], argmax(readings), []
    for t, word in enumerate(data["words"], 1):
        row = tables["transitions"][greedy[-1]] if greedy else tables["start"]
        scores = {tag: row.get(tag, 0) * b.get(word, 0) for tag, b in tables["emissions"].items()}
        if t == len(data["words"]) and tables["stop"]:
            scores = {tag: p * tables["stop"].get(tag, 0) for tag, p in scores.items()}
        greedy.append(argmax(scores))
    assert tuple(greedy) != best
    return [*cells, " ".join(best), readings[best], " ".join(greedy), *arrows(data)]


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


def noisy_channel(data, marks=MARKS):
    channel, language, joint, answers = {}, {}, {}, []
    for name, e in zip("ABC", data["candidates"], strict=True):
        channel[name] = language[name] = 1.0
        for f in data["f"]:
            channel[name] *= sum(data["t"][word].get(f, 0) for word in e) / len(e)
        for history, word in pairwise(["<s>", *e, *["</s>"] * len(marks[1:])]):
            language[name] *= data["bigrams"][history][word]
        joint[name] = channel[name] * language[name]
        answers += [channel[name], language[name], joint[name]]
    choices = [argmax(channel), argmax(language), argmax(joint)]
    assert len(set(choices)) == 3
    return answers + choices


def ngram(data, add_k=1, marks=MARKS, base=None):
    def pairs(words):
        return list(pairwise([None, *words, *marks[1:]]))

    seen = [pair for sentence in data["corpus"] for pair in pairs(sentence)]
    tokens = [word for _, word in seen]
    V, raw, smooth = len(set(tokens)), [], []
    for h, word in pairs(data["words"]):
        count, history = seen.count((h, word)), tokens.count(h) if h else len(data["corpus"])
        if not h and not marks:
            count, history = tokens.count(word), len(tokens)
        raw.append(count / history)
        smooth.append((count + add_k) / (history + add_k * V))
    assert raw.count(0) == 1
    perplexity = 2 ** (-sum(map(math.log2, smooth)) / len(smooth))
    logs = [sum(math.log(p, base) for p in smooth)] if base else []
    return [*raw, 0, V, *smooth, math.prod(smooth), *logs, perplexity]


def smart(data, weighting, base=math.e):
    """`tfidf` under other letters: table 6.15 of Manning, Raghavan and Schütze."""
    rows, N = list(data["counts"].values()), len(data["counts"])
    dfs = [sum(row[j] > 0 for row in rows) for j in range(len(data["terms"]))]
    idf = {
        "n": [1] * len(dfs),
        "t": [math.log(N / df, base) for df in dfs],
        "p": [max(0, math.log((N - df) / df, base)) if df < N else 0 for df in dfs],
        "s": [math.log((1 + N) / (1 + df), base) + 1 for df in dfs],
    }
    letters, vectors, asked = (weighting[:3], weighting[-3:]), [], []
    for name, (first, second, _) in zip(data["pair"], letters, strict=True):
        row, vector = data["counts"][name], {}
        for term, tf, rarity in zip(data["terms"], row, idf[second], strict=True):
            if tf:
                damped, mean = 1 + math.log(tf, base), sum(row) / (len(row) - row.count(0))
                factors = {"n": tf, "l": damped, "a": 0.5 + 0.5 * tf / max(row), "b": 1}
                vector[term] = factors.get(first, damped / (1 + math.log(mean, base))) * rarity
        vectors.append(vector)
    for second in dict.fromkeys(three[1] for three in letters if three[1] != "n"):
        asked += idf[second]
    asked += [*vectors[0].values(), *vectors[1].values()]
    asked.append(argmax(vectors[letters[0][1] == "n" != letters[1][1]]))
    lengths = [math.hypot(*vector.values()) for vector in vectors]
    dot = sum(w * vectors[1].get(term, 0) for term, w in vectors[0].items())
    if len(weighting) == 3 and weighting[2] == "n":
        return [*asked, dot, *lengths, dot / math.prod(lengths)]
    for vector, length, three in zip(vectors, lengths, letters, strict=True):
        if three[2] == "c":
            asked += [length, *(w / length for w in vector.values() if w)]
            dot /= length
    return [*asked, dot]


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


def rocchio(data, alpha=1, beta=0.75, gamma=0.25):
    counts, good, bad = data["counts"], data["relevant"], data["nonrelevant"]

    def ranked(query):
        rest = [name for name in counts if name not in good + bad]
        scores = {d: sum(x * y for x, y in zip(query, counts[d], strict=True)) for d in rest}
        return [*scores.values(), argmax(scores)]

    middle = []
    for j, weight in enumerate(data["query"]):
        R, NR = (sum(counts[d][j] for d in names) / len(names) for names in (good, bad))
        middle += [R, max(0, alpha * weight + beta * R - gamma * NR)]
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


def knn(data, k=3, distance="euclidean"):
    first, second, outcome = [], [], {}
    for case, q in zip(data["cases"], data["new"], strict=True):
        near = sorted((apart(q, point, distance), i) for i, point in enumerate(data["points"]))
        assert min(near[1][0] - near[0][0], near[k][0] - near[k - 1][0]) >= 0.2, (
            "a ruler cannot tell"
        )
        votes = [data["labels"][i] for _, i in near[:k]]
        outcome[case] = votes[0], max(votes, key=votes.count)
        first += [str(near[0][1] + 1), near[0][0], votes[0]]
        second += [" ".join(str(i + 1) for i in sorted(i for _, i in near[:k])), outcome[case][1]]
        assert (k, distance) != (3, "euclidean") or (near[0][0] >= 3) == (case == "grandfather")
    split = {"club": ("normal", "spam")} if "club" in outcome else {"cousin": ("spam", "normal")}
    assert (k, distance) != (3, "euclidean") or outcome == split | {
        "friend": ("normal", "normal"),
        "advert": ("spam", "spam"),
        "grandfather": ("spam", "spam"),
    }
    assert len({tuple(point) for point in data["points"] + data["new"]}) == 22
    truth = {case: "spam" if case == "advert" else "normal" for case in outcome}
    return first + second + [sum(outcome[c][i] != truth[c] for c in outcome) for i in (0, 1)]


def naive_bayes(data, add_k=1):
    classes, examples = (
        sorted(set(data["labels"])),
        list(zip(data["texts"], data["labels"], strict=True)),
    )
    bags = {c: [word for text, label in examples if label == c for word in text] for c in classes}
    V = len({word for text in data["texts"] for word in text})
    priors = {c: data["labels"].count(c) / len(examples) for c in classes}
    p = {
        (w, c): (bags[c].count(w) + add_k) / (len(bags[c]) + add_k * V)
        for w in data["words"]
        for c in classes
    }
    joint = {c: priors[c] * math.prod(p[w, c] for w in data["words"]) for c in classes}
    winner = argmax(joint)
    assert any(word not in bags[winner] for word in data["words"])
    counts = [*priors.values(), *map(len, bags.values()), V]
    return [*counts, *p.values(), *joint.values(), winner, joint[winner] / sum(joint.values())]


def apart(a, b, distance):
    if distance == "cosine":
        return 1 - sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)
    gaps = [abs(x - y) for x, y in zip(a, b, strict=True)]
    return sum(gaps) if distance == "manhattan" else math.hypot(*gaps)


def knn_table(data, k=3, distance="euclidean"):
    (q,), names = data["new"].values(), data["names"]
    d = [apart(q, point, distance) for point in data["points"]]
    order = sorted(range(len(d)), key=d.__getitem__)
    assert all(d[order[n - 1]] <= 0.971 * d[order[n]] for n in (1, k)), "nearly a tie"
    votes = [data["labels"][i] for i in order[:k]]
    winner = argmax({label: votes.count(label) for label in votes})
    assert winner != votes[0]
    return [*d, names[order[0]], votes[0], " ".join(names[i] for i in sorted(order[:k])), winner]


def hmm_counts(data, add_k=0, marks=MARKS):
    words, end = data["words"], ["stop"] * len(marks[1:])
    tagged = [tuple(pair) for sentence in data["corpus"] for pair in sentence]
    tags = [tag for _, tag in tagged]
    seen = [p for s in data["corpus"] for p in pairwise(["start", *(t for _, t in s), *end])]
    states = list(dict.fromkeys(tags))

    def row(i, following):
        counts = {j: seen.count((i, j)) + add_k for j in following}
        return {j: count / sum(counts.values()) for j, count in counts.items() if count}

    a = {"start": row("start", states)} | {i: row(i, states + end) for i in states}
    b = {j: {w: tagged.count((w, j)) / tags.count(j) for w, t in tagged if t == j} for j in states}
    tables = {"start": a["start"], "transitions": {i: a[i] for i in states}, "emissions": b}
    stop = end and {i: a[i].get("stop", 0) for i in states}
    model = {"words": words, "tables": tables | {"stop": stop}}
    live = [
        [j for j in states if any(path[-1] == j for path in paths(model, t + 1))]
        for t in range(len(words))
    ]
    columns = pairwise([["start"], *live, end])
    links = dict.fromkeys(link for before, after in columns for link in product(before, after))
    emitted = dict.fromkeys((w, j) for w, column in zip(words, live, strict=True) for j in column)
    cells, readings = trellis(model, max)
    best = argmax(readings)
    assert any(
        tagged.count((w, j)) > tagged.count((w, t))
        for w, t in zip(words, best, strict=True)
        for j in states
    )
    return [
        *(tags.count(j) for j in states if any(j in column for column in live)),
        *(a[i][j] for i, j in links if j in a[i]),
        *(b[j][w] for w, j in emitted),
        *cells,
        " ".join(best),
        readings[best],
    ]
