"""The process that the server starts. It imports the libraries once, and then forks a worker for one session after another.

It runs no user's code, so each worker starts clean, and it is always free to end a worker whose server has gone.
"""

import os
import select
import signal
import sys
import traceback

from _sinter_channel import Channel, Options

RETIRED = 86


def main():
    # Ctrl-C at a terminal reaches the server's whole process group.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel = Channel.over_standard_streams()
    options = Options(channel.expect(b"S"))
    sys.path[:] = [os.path.abspath(path) for path in options.all("path") + sys.path]
    try:
        import _sinter_worker
    except BaseException as failure:
        channel.send(b"x", "".join(traceback.format_exception_only(type(failure), failure)).encode(errors="replace"))
        os._exit(1)
    if hasattr(os, "fork"):
        supervise(channel, _sinter_worker.serve)
    else:
        _sinter_worker.serve(channel)


def supervise(channel, serve):
    server = os.getppid()
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *unused: None)
    events = select.poll()
    events.register(signals, select.POLLIN)
    # With no events asked for, this reports only that the server's end of the pipe is closed.
    events.register(channel.reading, 0)
    while True:
        worker = os.fork()
        if worker == 0:
            work(channel, serve, (signals, wakeup))
        status = wait(worker, server, events, signals)
        if status != RETIRED:
            os._exit(status)


def work(channel, serve, inherited):
    status = 1
    try:
        os.setsid()
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        for descriptor in inherited:
            os.close(descriptor)
        os.register_at_fork(after_in_child=channel.disown)
        serve(channel)
        status = RETIRED
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def wait(worker, server, events, signals):
    """Returns the worker's exit status, once it and all that it started have ended."""
    while True:
        ready = [descriptor for descriptor, _ in events.poll(500)]
        caught = os.read(signals, 256) if signals in ready else b""
        ended, status = os.waitpid(worker, os.WNOHANG)
        stopped = set(ready) - {signals} or set(caught) - {signal.SIGCHLD} or os.getppid() != server
        if ended or stopped:
            break
    if not ended:
        os.kill(worker, signal.SIGKILL)
    try:
        os.killpg(worker, signal.SIGKILL)
    except OSError:
        pass
    if not ended:
        os.waitpid(worker, 0)
    if stopped:
        return 1
    return 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
