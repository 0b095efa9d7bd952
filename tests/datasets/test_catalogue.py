def status(cltc, name):
    return next(line for line in cltc("data list").out.splitlines() if line.startswith(name))


def test_list_fetches_nothing_and_fetch_fills_the_cache(cltc, debian):
    assert "not fetched" in status(cltc, "debian")
    assert "not fetched" in status(cltc, "english")
    assert debian.asked == []
    assert "Debian 12.99" in cltc("data fetch debian").out
    assert "cached" in status(cltc, "debian")
    assert "differs from the one on which the published scores" in cltc("data list").out


def test_fetch_goes_on_after_a_failure_and_then_reports_it(cltc, debian):
    failed = cltc("data fetch xling debian libreoffice", fails=True)
    assert failed.err.rstrip().endswith("could not fetch xling, libreoffice")
    assert "cached" in status(cltc, "debian")
    assert "1 of 5 files" in status(cltc, "libreoffice")


def test_a_misspelt_name_stops_before_any_fetch(cltc, debian):
    message = cltc("data fetch debian sib", fails=True).err
    assert "'sib'" in message and "sib200" in message
    assert debian.asked == []
