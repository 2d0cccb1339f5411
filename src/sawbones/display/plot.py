"""Charts as pictures. One Vega-Lite specification gives both SVG and PNG, offline."""

from typing import Any

import vl_convert

from sawbones.core.answer import Answer, Comparison
from sawbones.display.charts import Chart, chart
from sawbones.errors import Refusal
from sawbones.words import printable

COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
"""Okabe and Ito's palette, which people with colour blindness can tell apart."""

CONFIG = {
    "axis": {"labelFontSize": 12, "titleFontSize": 13, "gridColor": "#e8e8e8"},
    "legend": {"labelFontSize": 12, "titleFontSize": 13},
    "title": {"fontSize": 16, "subtitleFontSize": 12, "offset": 12},
}

Json = dict[str, Any]


def plot(result: Answer | Comparison, form: str) -> bytes:
    if form not in ("svg", "png"):
        raise Refusal("A plot is SVG or PNG. End its name with .svg or .png.")
    if not (drawing := chart(result)):
        raise Refusal("There is nothing to plot.")
    spec = _specification(drawing, "Exact odds" if result.exact else "Simulated odds")
    if form == "png":
        return vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()


def _specification(drawing: Chart, subtitle: str) -> Json:
    line = drawing.kind == "line"
    values = [
        {"x": float(x) if line else printable(x), "series": printable(name), "y": y}
        for name, heights in drawing.series.items()
        for x, y in zip(drawing.x, heights, strict=True)
    ]
    return {
        "title": {"text": printable(drawing.title), "subtitle": subtitle, "anchor": "start"},
        "data": {"values": values},
        "width": 560,
        "height": 320 if line else 28 * len(values) + 20,
        "padding": 16,
        "config": CONFIG,
        **(_lines(drawing) if line else _bars(drawing)),
    }


def _lines(drawing: Chart) -> Json:
    ticks = max(1, min(10, round(abs(float(drawing.x[-1]) - float(drawing.x[0])))))
    along = {
        "field": "x",
        "type": "quantitative",
        "title": drawing.x_label,
        "axis": {"tickCount": ticks} if all(map(str.isdecimal, drawing.x)) else {},
        "scale": {"zero": False, "nice": False},
    }
    encoding = {"x": along, "y": _measure(drawing), "color": _colour(drawing)}
    if len(drawing.series) <= len(COLOURS):
        encoding["strokeDash"] = _series(drawing)
    return {"mark": {"type": "line", "strokeWidth": 2.5}, "encoding": encoding}


def _bars(drawing: Chart) -> Json:
    along = {
        "field": "x",
        "type": "nominal",
        "title": drawing.x_label,
        "sort": None,
        "axis": {"labelLimit": 320},
    }
    offset = {"field": "series", "sort": None}
    label = {"type": "text", "align": "left", "dx": 4, "fontSize": 12}
    figure = {"field": "y", "format": ".1%" if drawing.unit == "chance" else ".3~f"}
    return {
        "encoding": {"y": along, "yOffset": offset, "x": _measure(drawing)},
        "layer": [
            {"mark": "bar", "encoding": {"color": _colour(drawing)}},
            {"mark": label, "encoding": {"text": figure}},
        ],
    }


def _measure(drawing: Chart) -> Json:
    measure: Json = {"field": "y", "type": "quantitative", "title": drawing.y_label}
    if drawing.unit == "chance":
        measure |= {"axis": {"format": "%"}, "scale": {"domain": [0, 1]}}
    return measure


def _series(drawing: Chart) -> Json:
    named = drawing.legend and list(drawing.series) != ["Chance"]
    legend = {"title": drawing.legend} if named else None
    return {"field": "series", "type": "nominal", "sort": None, "legend": legend}


def _colour(drawing: Chart) -> Json:
    few = len(drawing.series) <= len(COLOURS)
    return _series(drawing) | {"scale": {"range": COLOURS} if few else {"scheme": "viridis"}}
