"""Receiving a request's body, which is refused as soon as it shows to be too long."""

import io
from typing import IO

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from replicability_app.engine.request import MAX_REQUEST_BYTES


async def receive(request: Request, body: IO[bytes], limit: int) -> None:
    refusal = HTTPException(413, f"the limit is {limit // 10**6} MB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise refusal
    try:
        async for chunk in request.stream():
            body.write(chunk)
            if body.tell() > limit:
                raise refusal
    except ClientDisconnect:
        raise HTTPException(400, "the request broke off") from None


async def body_of(request: Request) -> bytes:
    await receive(request, body := io.BytesIO(), MAX_REQUEST_BYTES)
    return body.getvalue()
