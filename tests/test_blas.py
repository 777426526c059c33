import threading

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from flockwatch.analyses.recommend.recommender import Recommender
from flockwatch.core.blas import single_threaded
from flockwatch.pipeline.inputs import Inputs


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_the_limit_holds_until_the_last_thread_leaves():
    entered, may_leave = threading.Event(), threading.Event()

    def first():
        with single_threaded():
            entered.set()
            may_leave.wait()

    with threadpool_limits(2):
        (thread := threading.Thread(target=first)).start()
        entered.wait()
        with single_threaded():
            may_leave.set()
            thread.join()
            assert blas_threads() == {1}
        assert blas_threads() == {2}


def test_recommendations_do_not_depend_on_the_threads_of_blas():
    pairs = np.random.default_rng(0).integers(0, 60, (600, 2))
    graph = Inputs([{"type": "follow", "source": f"a{a}", "target": f"a{b}"} for a, b in pairs])
    graph, scores = graph.graph(), []
    for threads in 1, 2:
        with threadpool_limits(threads):
            model = Recommender(graph, np.ones(graph.size))
        scores.append(model.recommend(np.arange(60, dtype=np.int32), 5)["score"].to_list())
    assert scores[0] == scores[1]
