"""Tiny files to read, and short ways to say what was read from them."""

import io
import zipfile
from html import escape

from sawbones import workshop
from sawbones.tables.model import shares


def read(source):
    return workshop.read(source.encode() if isinstance(source, str) else source)


def table(source):
    (only,) = read(source).tables
    return only


def ladder(source):
    (only,) = read(source).ladders
    return only


def rows(roll_table):
    return [(row.low, row.high, row.text) for row in roll_table.rows]


def percents(recovery_table, care="untreated"):
    return {
        step.name: tuple(100 * share for share in shares(step.checks[care]))
        for step in recovery_table.steps
    }


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def xlsx(lines, extra="", sheet="Sheet1"):
    """`extra` is raw XML for further rows."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    data = "".join(f"<row>{''.join(map(cell, line))}</row>" for line in lines)
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def link(kind, target):
        attributes = f'Id="r1" Type="{kinds}/{kind}" Target="{target}"'
        return f"<Relationships><Relationship {attributes}/></Relationships>"

    sheets = f'<sheets><sheet name="{sheet}" sheetId="1" r:id="r1"/></sheets>'
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kinds}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/1.xml"),
            "xl/worksheets/1.xml": f"<worksheet><sheetData>{data}{extra}</sheetData></worksheet>",
        }
    )


def ods_cell(value):
    if isinstance(value, str):
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def ods(lines, extra=""):
    cells = ("".join(map(ods_cell, line)) for line in lines)
    data = "".join(f"<table:table-row>{each}</table:table-row>" for each in cells)
    sheet = f'<table:table table:name="Sheet1">{data}{extra}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:spreadsheet>{sheet}</office:spreadsheet>",
        }
    )
