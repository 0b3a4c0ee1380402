import comprehensum as cs

CRANES = "Orrin harbour cranes need steel cables and new winches."
CABLES = "Belam foundries ration copper ingots, as copper ingots cost record sums."
COPPER = "Copper ingots cost record sums in Tarn markets."
MARKETS = "Tarn markets close early for winter holidays."


def test_each_passage_is_followed_by_the_closest_in_subject():
    summary = cs.summarize([CABLES, MARKETS, COPPER], "submodular")
    assert [s.text for s in summary.sentences] == [CABLES, COPPER, MARKETS]


def test_a_passage_that_dangles_does_not_open():
    dangling = "However, they sold them to Belam for copper ingots."
    summary = cs.summarize([dangling, CRANES], "submodular")
    assert [s.text for s in summary.sentences] == [CRANES, dangling]
