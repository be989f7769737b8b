"""Rules, given as pairs of an HTML tag and a text, written as each kind of file."""

import io
import textwrap
import zipfile
import zlib

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def markdown(rules):
    signs = {"h1": "# ", "h2": "## ", "li": "- ", "p": ""}
    return "\n\n".join(signs[kind] + text for kind, text in rules).encode()


def html(rules):
    body = "".join(f"<{kind}>{text}</{kind}>" for kind, text in rules)
    return f"<nav><li>Home</li></nav><script>roll+Evil</script>{body}".encode()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def docx(rules):
    names = {"h1": "Heading 1", "h2": "Heading 2", "li": "List Bullet", "p": "Normal"}
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{kind}"><w:name w:val="{name}"/></w:style>'
        for kind, name in names.items()
    )
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{kind}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>' for kind, text in rules
    )
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="{WORD}">{styles}</w:styles>',
        }
    )


def pdf_of(pages):
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        packed = zlib.compress(page)
        objects.append(b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(packed), packed))
        page_keys = b"/Type/Page/Parent 2 0 R/MediaBox[0 0 420 600]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(b"<<%b/Contents %d 0 R>>" % (page_keys, len(objects)))
    kids = b" ".join(b"%d 0 R" % (5 + 2 * at) for at in range(len(pages)))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(pages), kids)
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def pdf(rules, lines_on_page=40, drawn_bullets=False):
    pages, count, y = [], 0, 0
    for kind, text in rules:
        size, x = {"h1": 18, "h2": 14}.get(kind, 10), 60 if kind == "li" else 40
        y -= 8 * (kind != "li")
        for at, line in enumerate(textwrap.wrap(text, 55)):
            if count % lines_on_page == 0:
                pages.append("")
                y = 560
            count, y = count + 1, y - size * 1.2
            bulleted = kind == "li" and at == 0
            if bulleted and drawn_bullets:
                pages[-1] += f"{x - 10} {y + 2} 3 3 re f\n"
            start, sign = (x - 6, "- ") if bulleted and not drawn_bullets else (x, "")
            pages[-1] += f"BT /F {size} Tf {start} {y} Td ({sign}{line}) Tj ET\n"
    return pdf_of([f"{page}BT /F 8 Tf 200 20 Td ({at}) Tj ET".encode() for at, page in enumerate(pages, 1)])
