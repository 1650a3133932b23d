"""Messages to and from the server: a letter, a length and so many bytes. PythonProcess.java lists them."""

import os
import struct
import sys


class Options:
    """Texts of the form name=value, with a zero byte after each. A name may come several times."""

    def __init__(self, data):
        self.pairs = [entry.partition("=")[::2] for entry in data.decode().split("\0")]

    def all(self, name):
        return [value for key, value in self.pairs if key == name]

    def __getitem__(self, name):
        return self.all(name)[0]

    def flag(self, name):
        return self[name].strip().lower() == "true"


class Channel:
    def __init__(self, reading, writing):
        self.reading = reading
        self.writing = writing

    @staticmethod
    def over_standard_streams():
        """Takes them over, so that whatever else prints goes to standard error, and whatever reads gets nothing."""
        channel = Channel(os.dup(0), os.dup(1))
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        return channel

    def disown(self):
        """For a process that the user's code forks, which must neither talk to the server nor keep its pipes open."""
        if self.reading >= 0:
            os.close(self.reading)
            os.close(self.writing)
            self.reading = self.writing = -1

    def send(self, letter, data=b""):
        head = struct.pack(">ci", letter, len(data))
        for part in (head + bytes(data),) if len(data) < 1 << 16 else (head, data):
            rest = memoryview(part)
            while rest:
                rest = rest[os.write(self.writing, rest) :]

    def receive(self):
        letter, length = struct.unpack(">ci", self.read(5))
        return letter, self.read(length)

    def expect(self, wanted):
        letter, data = self.receive()
        if letter != wanted:
            raise EOFError
        return data

    def read(self, length):
        parts = []
        while length:
            parts.append(os.read(self.reading, min(length, 1 << 18)))
            if not parts[-1]:
                raise EOFError
            length -= len(parts[-1])
        return b"".join(parts)
