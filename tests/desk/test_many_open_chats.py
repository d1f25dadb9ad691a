import asyncio
import resource
from contextlib import ExitStack

from handrail.desk.feed import WOKEN_AT_ONCE, Feed
from handrail.http.server import listen


async def test_everyone_is_woken_but_only_a_few_at_once():
    feed = Feed()
    with ExitStack() as stack:
        watchers = [stack.enter_context(feed.watching(str(n))) for n in range(5 * WOKEN_AT_ONCE)]
        feed.wake(feed.topics)
        takes = [asyncio.create_task(watcher.take()) for watcher in watchers]
        await takes[0]
        assert not takes[-1].done()
        await asyncio.wait_for(asyncio.gather(*takes), 10)


def test_listening_lifts_the_soft_limit_on_open_files():
    before = _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (512, most))
    try:
        with listen("127.0.0.1", 0):
            assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 512
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
