"""Pages that are pictures of text."""

import cv2
import numpy as np
import pymupdf

from support.pdfs import save


def picture_of(pdf, page=0, degrees=0.0):
    """A PNG of the page, turned anticlockwise."""
    with pymupdf.open(pdf) as document:
        pixmap = document[page].get_pixmap(dpi=130, colorspace="gray")
    pixels = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width)
    quarters, tilt = divmod(degrees + 45, 90)
    turn = cv2.getRotationMatrix2D((pixmap.width / 2, pixmap.height / 2), tilt - 45, 1)
    pixels = cv2.warpAffine(pixels, turn, pixels.shape[::-1], borderValue=255)
    return cv2.imencode(".png", np.rot90(pixels, int(quarters)))[1].tobytes()


def scanned(pdf, path, pages=None, degrees=0.0, header=None):
    """A copy in which `pages`, or all, are scans."""
    with pymupdf.open(pdf) as source, pymupdf.open() as document:
        for page in source:
            if pages is None or page.number + 1 in pages:
                size = page.rect.br[::-1] if round(degrees / 90) % 2 else page.rect.br
                copy = document.new_page(width=size[0], height=size[1])
                copy.insert_image(copy.rect, stream=picture_of(pdf, page.number, degrees))
                if header:
                    copy.insert_text((72, 40), header)
            else:
                document.insert_pdf(source, from_page=page.number, to_page=page.number)
        return save(document, path, deflate=True)
