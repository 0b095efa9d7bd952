from cltc_lib.evaluation.results import mean


def test_the_closed_form_is_faster_on_far_more_words(page):
    cost = page.rows("cost")
    most = cost.groupby("solver")["words"].max()
    few, many = most["Kronecker solve"], most["closed form"]
    direct = mean(cost, solver="Kronecker solve", words=few)
    closed = mean(cost, solver="closed form", words=many)
    page.says(f"the direct solve needs {direct:.2f} seconds for {few} words a side")
    page.says(f"The closed form needs {closed:.2f} seconds for {many:,}")
    assert int(many) ** 4 == 10**20 and closed < direct


def test_a_smaller_seed_wants_more_smoothing(page):
    gamma, rank = (
        page.rows(name).pivot_table("value", index="x", columns="fraction").idxmax()
        for name in ("gamma", "rank")
    )
    page.says("the smaller the seed, the more smoothing it wants")
    assert gamma[0.01] > gamma[0.1] > gamma[1.0]
    assert rank[0.01] <= rank[0.1] < rank[1.0]


def test_graphs_and_losses(page):
    rows = page.rows("routes")
    means = rows.groupby(rows["series"].str.removeprefix("TransLP, "), sort=False)["value"].mean()
    closed, stepped = means["cosine graph, closed form"], means["cosine graph, squared loss"]
    sparse = means["neighbour graph, squared loss"]
    low = means["neighbour graph, squared loss, rank 100"]
    page.says(f"to their {page.store.facts()['parameters']['graph_words']:,} commonest words")
    page.says(f"sampled negatives: {closed:.3f} and {stepped:.3f}. So sampling costs nothing")
    page.says(f"Logistic loss gives {means['cosine graph, logistic loss']:.3f}")
    page.says(f"The neighbour graph gives {sparse:.3f} at rank 500 and {low:.3f} at rank 100")
    assert list(means[:2]) == [closed, stepped] and abs(closed - stepped) < 0.005
    assert low < sparse < closed
