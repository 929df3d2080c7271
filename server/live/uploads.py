"""A file that arrives over the socket in pieces."""

from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import IO

from server.live import limits
from server.rules.refusal import Refusal


class UploadedFile:
    def __init__(self) -> None:
        self.size = 0
        self._hash = sha256()
        self._file = SpooledTemporaryFile(max_size=limits.MIB)  # noqa: SIM115  # See `close`.

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()

    def add(self, offset: int, piece: bytes) -> None:
        if offset != self.size:
            raise Refusal("invalid", "protocol_upload_gap", offset=offset, size=self.size)
        if self.size + len(piece) > limits.MAX_UPLOAD:
            raise Refusal("too_large", "protocol_file_too_large", limit=limits.MAX_UPLOAD)
        self._file.seek(self.size)
        self._file.write(piece)
        self._hash.update(piece)
        self.size += len(piece)

    def rewound(self) -> IO[bytes]:
        self._file.seek(0)
        return self._file

    def content(self, limit: int) -> bytes:
        if self.size > limit:
            raise Refusal("too_large", "protocol_file_too_large", limit=limit)
        return self.rewound().read()

    def close(self) -> None:
        self._file.close()
