"""Students' programs, right and wrong, for the tests and the benchmark of `grade-code`."""

HEAD = "import math\nfrom fractions import Fraction\nfrom olgame import Learner\n"
LISTS = """
class Mine(Learner):
    def start(self, n):
        return [1.0] * n
    def predict(self, w, advice):
        ones = sum(x for x, a in zip(w, advice) if a == 1)
        zeros = sum(x for x, a in zip(w, advice) if a == 0)
        return int(ones >= zeros)
    def update(self, w, advice, label):
        for i, a in enumerate(advice):
            if a != label:
                w[i] *= BETA
        return w
"""
RIGHT = {
    "lists": LISTS,
    "fractions": LISTS.replace("1.0", "Fraction(1)").replace("BETA", "Fraction(str(EXACT))"),
    "shares": LISTS.replace("1.0", "1 / n")
    .replace("ones >= zeros", "ones >= 0.5")
    .replace("return w\n", "return [x / sum(w) for x in w]\n"),
    "chatty": LISTS.replace("        ones =", "        print('voting', w)\n        ones ="),
    "counts": """
class Mine(Learner):
    def predict(self, mistakes, advice):
        w = [math.exp(k * math.log(BETA)) for k in mistakes]
        return sum(x for x, a in zip(w, advice) if a) >= sum(w) / 2
""",
    "arrays": """
import numpy as np
class Mine(Learner):
    def start(self, n):
        return np.ones(n)
    def predict(self, w, advice):
        return np.where(w @ (2 * np.array(advice) - 1) >= 0, 1, 0)
    def update(self, w, advice, label):
        w[np.array(advice) != label] *= BETA
        return w
""",
    "on_self": """
class Mine(Learner):
    def start(self, n):
        self.w = dict.fromkeys(range(n), 1)
    def predict(self, _, advice):
        return 1 if sum(self.w[i] if a else -self.w[i] for i, a in enumerate(advice)) >= 0 else 0
    def update(self, _, advice, label):
        self.w = {i: x if advice[i] == label else x * BETA for i, x in self.w.items()}
""",
}
COIN = LISTS.replace("int(ones >= zeros)", "ones / (ones + zeros)")
WRONG = {
    "a tie said 0": LISTS.replace("int(ones >= zeros)", "round(ones / (ones + zeros))"),
    "ε for β": LISTS.replace("BETA", "1 - BETA"),
    "another β": LISTS.replace("BETA", "0.5"),
    "weights never changed": LISTS.replace("w[i] *= BETA", "w[i] * BETA"),
    "a chance for a vote": COIN,
    "weights changed only on mistakes": LISTS.replace(
        "        for i, a",
        "        if self.predict(w, advice) == label: return w\n        for i, a",
    ),
}
BROKEN = {
    "loops": LISTS.replace("        ones =", "        while True: pass\n        ones ="),
    "exits": "import os\nos._exit(3)",
    "quits": "raise SystemExit",
    "prints": "while True: print('x' * 1000)",
    "unparsed": "class Mine(Learner)\n    pass",
    "asks": "input('beta? ')",
    "hoards": "kept = bytearray(2**33)",
    "writes": "with open('log', 'w') as log:\n    while True: log.write('x' * 9999)",
    "misnamed": LISTS.replace("Mine", "Min"),
    "stubborn": "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
}


def program(body, beta="1/2"):
    return f"{HEAD}EXACT = {beta!r}\nBETA = float(Fraction(EXACT))\n{body}"
