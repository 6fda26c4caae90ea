"""An e-mail: who wrote to whom and when, its text, and the files attached to it."""

import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email.headerregistry import BaseHeader, HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from typing import cast

from pincite.documents.formats.decoding import decoded
from pincite.documents.formats.kinds import SUFFIXES
from pincite.documents.formats.pieces import Piece, plain
from pincite.documents.formats.plain_text import text_pieces
from pincite.documents.formats.web import web_pieces
from pincite.documents.formats.web_tree import page_text
from pincite.errors import UnreadableFileError

Attachment = tuple[str, bytes]

FIELDS = ("From", "To", "Cc", "Date")
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_QUOTATION = re.compile(r"(?:^>.*\n?)+", re.MULTILINE)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def mail_parts(content: bytes) -> tuple[list[Piece], list[Attachment]]:
    message = _parsed(content)
    if not any(field in message for field in ("Subject", *FIELDS)):
        raise UnreadableFileError("This is not an e-mail, whatever its name says. Save the message as .eml again.")
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableFileError("The e-mail is encrypted. Print it as a PDF and add that.")
    pieces: list[Piece] = [plain("heading", str(message.get("Subject", "")), 1)]
    pieces += [plain("paragraph", f"{field}: {message[field]}") for field in FIELDS if field in message]
    body, attachments = _body(message)
    return pieces + body, attachments


def archived_page(content: bytes) -> list[Piece]:
    """A web page with its pictures, which is packed as an e-mail is."""
    return _body(_parsed(content.lstrip()))[0]


def _parsed(content: bytes) -> EmailMessage:
    """Addresses are only shown, and their parser fails on some that are malformed."""
    headers = HeaderRegistry()
    for field in ("From", "To", "Cc"):
        headers.map_to_type(field, cast(type[BaseHeader], UnstructuredHeader))
    policy = email.policy.default.clone(header_factory=headers)
    return email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf"), EmailMessage, policy=policy)


def _body(message: EmailMessage) -> tuple[list[Piece], list[Attachment]]:
    pieces: list[Piece] = []
    parts = list(_leaves(message))
    unused = {f"cid:{str(part['Content-ID']).strip('<>')}": part for part in parts if "Content-ID" in part}
    others = [part for part in parts if not _is_body(part)]

    def inline(link: str) -> bytes | None:
        if (part := unused.pop(link, None)) not in others:
            return None
        others.remove(part)
        return _content(part)

    for part in filter(_is_body, parts):
        if part.get_content_subtype() == "html":
            pieces += web_pieces(page_text(_content(part), _charset(part)), inline)
        else:
            pieces += text_pieces(_plain_text(part))
    return pieces, [_attachment(part) for part in others]


def _plain_text(part: EmailMessage) -> str:
    text = _QUOTATION.sub(_unquoted, decoded(_content(part), _charset(part)))
    is_wrapped_in_words = str(part.get_param("delsp", "")).lower() == "yes"
    return re.sub(r"(?<!^--) \n", "", text, flags=re.MULTILINE) if is_wrapped_in_words else text


def _unquoted(lines: re.Match[str]) -> str:
    """Where only figures follow the sign, it means "more than"."""
    are_bounds = all(re.match(r">[ =]*\d", line) for line in lines[0].splitlines())
    return lines[0] if are_bounds else re.sub(r"(?m)^(?:> ?)+", "", lines[0])


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of the alternatives, which say the same, the last is the richest."""
    if part.get_content_maintype() != "multipart":
        if part.get_content_type() not in _SIGNATURES:
            yield part
        return
    children = cast(list[EmailMessage], list(part.iter_parts()))
    if part.get_content_subtype() == "alternative":
        texts = [child for child in children if _is_body(child) or child.is_multipart()]
        filled = [text for text in texts if text.is_multipart() or _content(text).strip()]
        children = [child for child in children if child not in texts or child in filled[-1:]]
    for child in children:
        yield from _leaves(child)


def _is_body(part: EmailMessage) -> bool:
    is_file = part.is_attachment() or part.get_filename() is not None
    return part.get_content_type() in ("text/plain", "text/html") and not is_file


def _charset(part: EmailMessage) -> str | None:
    """Mail programs claim ASCII of any text whose encoding they do not know."""
    return None if part.get_content_charset() == "us-ascii" else part.get_content_charset()


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():  # a forwarded message
        return b"".join(inner.as_bytes() for inner in cast(list[EmailMessage], part.get_payload()))
    return cast(bytes, part.get_payload(decode=True))


def _attachment(part: EmailMessage) -> Attachment:
    name, content = part.get_filename() or "unnamed", _content(part)
    if not name.lower().endswith(SUFFIXES) and ("." not in name or part.is_multipart()):
        name += mimetypes.guess_extension(part.get_content_type()) or ""
    if part.get_content_maintype() == "text" and _charset(part):
        content = decoded(content, _charset(part)).encode("utf-8-sig")  # the mark outranks what the text declares
    return name, content
