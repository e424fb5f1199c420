from batak_site.running.supervisor import STEADY_AFTER, Child


def test_a_child_that_keeps_crashing_waits_ever_longer_until_it_has_run_steadily():
    child, starts = Child("Crasher", ["/bin/false"], {}), []

    def tend(now):
        before = child.process
        child.tend(now)
        if child.process not in (None, before):
            starts.append(now)
            child.process.wait()

    for now in range(100):
        tend(now)
    assert starts == [0, 1, 3, 6, 11, 20, 37, 68, 99]  # Each is found dead a second later.
    tend(99 + STEADY_AFTER)
    assert starts[-1] == 99 + STEADY_AFTER
