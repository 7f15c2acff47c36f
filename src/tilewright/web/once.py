"""A request with an `Idempotency-Key` is acted on once, so a client whose answer was lost can ask again."""

import asyncio
from collections import OrderedDict

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REMEMBERED = 200
_LONGEST_KEY = 100


class Once:
    """ASGI middleware that repeats the answer to any of the latest keyed requests that succeeded.

    The work goes on when its client leaves, since otherwise a change could be made and have no answer.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: OrderedDict[tuple[object, ...], asyncio.Task[list[Message]]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = scope["type"] == "http" and Headers(scope=scope).get("idempotency-key")
        if not key:
            return await self._app(scope, receive, send)
        request = key[:_LONGEST_KEY], scope["method"], scope["path"]
        if request not in self._answers:
            self._answers[request] = asyncio.create_task(self._answer(scope, receive))
            if len(self._answers) > REMEMBERED:
                self._answers.popitem(last=False)
        messages: list[Message] = []
        try:
            messages = await asyncio.shield(self._answers[request])
        finally:
            if not messages or messages[0]["status"] >= 400:
                self._answers.pop(request, None)
        for message in messages:
            await send(dict(message))

    async def _answer(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []
        is_read = False

        async def staying() -> Message:
            nonlocal is_read
            if is_read:
                await asyncio.Event().wait()
            message = await receive()
            is_read = message["type"] == "http.request" and not message.get("more_body")
            return message

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, staying, keep)
        return messages
