import threading

import pytest

from eos_core import CancelledError


def test_a_wait_can_notice_a_cancellation_without_reporting_progress(ctx, events):
    stop = threading.Event()
    job = ctx.child(cancelled=stop.is_set)
    job.check_cancelled()
    stop.set()
    with pytest.raises(CancelledError):
        job.check_cancelled()
    assert events == []
