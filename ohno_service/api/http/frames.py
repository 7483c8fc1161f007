"""A rate limit on WebSocket frames, since Uvicorn answers pings and collects fragments without any limit."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from ohno_service.base import limits

TOO_MUCH = 4429
_SECONDS_TO_READ_WHY = 5


class CountedFrames(WebSocketsSansIOProtocol):
    _minute = _count = 0

    def handle_events(self) -> None:
        minute = int(self.loop.time()) // 60
        self._count = len(self.conn.events) + (self._count if minute == self._minute else 0)
        self._minute = minute
        if self._count <= limits.SOCKET_FRAMES_A_MINUTE:
            super().handle_events()
        elif self.conn.events_received():
            self._give_up()

    def _give_up(self) -> None:
        """Close the socket for sending too many frames. Whatever arrives afterwards is thrown away unparsed."""
        self.conn.fail(TOO_MUCH, f"More than {limits.SOCKET_FRAMES_A_MINUTE} frames in a minute")
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": TOO_MUCH})
        self.loop.call_later(_SECONDS_TO_READ_WHY, self.transport.abort)
