"""An application on a real loopback port, served from a thread."""

import contextlib
import threading

from eos_web._serving import address_of, listen, make_server


@contextlib.contextmanager
def running(app):
    """Yields the address. The port already listens, so a request simply waits for the start."""
    with listen(0, "web") as listener:
        server = make_server(app)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()
