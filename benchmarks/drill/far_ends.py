"""A fake push service and a fake mail server that can be made to stall."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from aiosmtpd.smtp import SMTP

from tests.support.services import free_port


class FarEnds:
    def __init__(self) -> None:
        self.push_port, self.mail_port = free_port(), free_port()
        self.answering = asyncio.Event()
        self.answering.set()
        self.pushes = self.mails = 0

    @property
    def settings(self) -> dict[str, str]:
        return {
            "OHNO_EXPO": "on",
            "OHNO_EXPO_URL": f"http://127.0.0.1:{self.push_port}",
            "EMAIL_URL": f"smtp://127.0.0.1:{self.mail_port}",
        }

    async def handle_push(self, request: web.BaseRequest) -> web.Response:
        await self.answering.wait()
        self.pushes += 1
        return web.json_response({"data": [{"status": "ok"}]})

    async def handle_DATA(self, *_: Any) -> str:
        await self.answering.wait()
        self.mails += 1
        return "250 OK"

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        push = await loop.create_server(web.Server(self.handle_push, access_log=None), "127.0.0.1", self.push_port)
        mail = await loop.create_server(lambda: SMTP(self, hostname="localhost"), "127.0.0.1", self.mail_port)
        async with push, mail:
            yield
